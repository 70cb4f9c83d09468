# These lines are the stored format, which every later release must read.
line() {
    echo '{"version":1,"time":'$((1700000000 + $2))',"user":1000,"pid":'$2',"host":"'$1'","job":"7","shim":"0.4.0",'"$3}"
}
mkdir records/monday
solver='"program":"/apps/solver","event":"driver-too-old","driver":12040,"runtime":13000'
md='"program":"/apps/md","event":"repaired","remedy":"ptxas","ptx":95,"added_later":"x"'
line node10 1 "$solver" >records/a.jsonl
line node2 1 "$solver" >records/monday/b.jsonl
{
    line node2 5 "$solver"
    line node1 2 "$md"',"file":"/apps/libforces.so"'
    line node1 2 "$md"',"file":"/apps/libbonds.so"' | sed 's/,"/, "/g; s/":/": /g; s/$/\r/'
    echo
    line node1 3 "$solver" | cut -c -60
    echo 'not JSON'
    printf '\0\0\0\n%070000d\n' 0
    echo '{"version":2,"anything":[{}]}'
    line node1 4 '"event":"invented"'
    line node3 6 '"program":"/apps/md","event":"refused","obstacle":"newer-instructions","ptx":95,"compiler_cures":1' | tr -d '\n'
} >records/c.jsonl
mkfifo records/fifo
ln -s /dev/zero records/link

expect $CUDASHIM why --from records/ <<END
Read 6 records.
Skipped 4 damaged lines.
Skipped 2 records of a later cudashim.
Could not read 1 file.
Failed:
  /apps/solver: 3 processes on node2 and node10, in job 7
    It has a CUDA 13 runtime, and the driver is for CUDA 12.4 (error 35).
  /apps/md: 1 process on node3, in job 7
    The driver refused kernels in PTX 9.5 (error 222), *: it needs newer instructions. A newer compiler would cure it.
Helped by the shim:
  /apps/md: 1 process on node1, in job 7
    Kernels that the driver would have refused were compiled by ptxas: /apps/libbonds.so and /apps/libforces.so.
For the steps *:
      * why -- PROGRAM
END
$CUDASHIM why --from records --json >report
expect json report 'j["records"], j["damaged_lines"], j["unknown_records"], j["unreadable_files"]' 'j["failed"][0]' <<END
(6, 4, 2, 1) {'program': '/apps/solver', 'event': 'driver-too-old', 'text': *, 'names': [], 'processes': 3, 'hosts': ['node2', 'node10'], 'jobs': ['7'], 'users': ['1000'], 'first_time': 1700000001, 'last_time': 1700000005}
END
for options in '--json copy --from records' '--from=records --json copy' '--json=copy --from records'; do
    rm -f copy
    expect $CUDASHIM why $options <<<'Read 6 records.**'
    expect cmp report copy
done

expect $CUDASHIM why --from scratch <<<'Read 0 records.'
expect $CUDASHIM why --from records/monday --from scratch <<<$'Read 1 record.\n**'
expect $CUDASHIM why --from absent <<<$'stderr: cudashim: cannot read absent: No such file*\nexit: 2'
expect $CUDASHIM why --from <<<$'stderr: cudashim: --from needs a value\nexit: 2'
expect $CUDASHIM why --from records -- true <<<$'stderr: cudashim: why --from takes *\nexit: 2'
