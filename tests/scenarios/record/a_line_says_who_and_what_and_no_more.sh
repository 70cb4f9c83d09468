pooled pooled
recorded SLURM_JOB_ID=77 PASSWORD=secret ./pooled secret
expect grep -rc secret records <<<$'records/*.jsonl:0\nexit: 1'
expect lines 'r.pop("time") > 1e9, r.pop("pid") > 0, r' <<END
True True {'version': 1, 'event': 'bridged', 'user': $UID, 'host': '$(uname -n)', 'job': '77', 'program': '$HERE/pooled', 'shim': '$VERSION', 'name': 'cudaMallocAsync', 'driver': 11040, 'runtime': 11000}
END

# Any bytes in a path stay text, and come back as they were.
odd=$'a "b\\\n\xff\xc3\xa9'
cp pooled "$odd"
recorded "./$odd"
expect $CUDASHIM why --from records <<<$'**/a "b\\\\x0a\\xff\xc3\xa9: 1 process **'
expect lines '[ascii(r["program"].split("/")[-1])]' <<<$'\'a "b\\\\\\n\\udcff\\xe9\''

# The blanks that a site's file may leave around the value, and a trailing slash.
recorded CUDASHIM_RECORD=" records/"$'\r' ./pooled
expect lines '[r["event"]]' <<<bridged

# A process with nothing to tell writes nothing, and `why` adds nothing of its own.
machine LD_LIBRARY_PATH=$FAKE/driver-11.4:$FAKE/runtime-11.8
program starter 'int main() { return cuInit(0); }' $FAKE/driver-11.4/libcuda.so.1
recorded bash -c './pooled && ./starter && /bin/true'
recorded TMPDIR=$HERE/scratch $CUDASHIM why ./pooled 2>output
expect ls records
pooled pooled
recorded TMPDIR=$HERE/scratch $CUDASHIM why ./pooled 2>output
expect lines '[r["event"]]' <<<bridged

# A relative directory means the one where `run` was typed, wherever the job goes next.
rm -f records/*
pooled pooled
expect on_machine CUDASHIM_LOG=quiet CUDASHIM_RECORD=' records' $CUDASHIM run sh -c 'cd scratch && ../pooled'
expect lines '[r["event"]]' <<<bridged
