pooled pooled
touch file
for place in absent file "$HERE/$(printf 'x%.0s' {1..5000})" ' '; do
    expect recorded CUDASHIM_RECORD="$place" ./pooled
done
expect ls -d absent <<<$'stderr: *No such file*\nexit: 2'
expect recorded bash -c 'ulimit -f 0; exec ./pooled'
expect lines '[r["event"]]'

# In a directory that all users share, the file's name may be taken. The line then goes elsewhere.
echo precious >target
name='records/process.$(uname -n).$UID.$$.0.jsonl'
for taken in "ln -s $HERE/target" 'ln target' mkfifo mkdir; do
    expect recorded bash -c "$taken $name; exec ./pooled"
    expect cat target <<<precious
    expect keep 'process on' $CUDASHIM why --from records <<<'*/pooled: 1 process on *'
    rm -r records/*
done

# The name above is the one that a process tries first.
expect recorded bash -c "echo $name >name; exec ./pooled"
expect find records -type f <<<"$(<name)"
