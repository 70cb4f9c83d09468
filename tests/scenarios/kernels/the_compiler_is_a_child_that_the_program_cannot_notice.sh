image newer.ptx ptx:75:9.5
fake_ptxas bin 13.5
# In a child, a sanitizer would take the other thread and its memory for leaks.
TOOL_OPTIONS+=${TOOL_OPTIONS:+:detect_leaks=0:report_thread_leaks=0}
during() {
    rm -rf working 'done' .nv
    jobs_of strict 13.0 $NEWEST_13 STRICT_QUIET=1 CUDASHIM_REPAIR=ptxas CUDASHIM_PTXAS=$PWD HOME=$PWD $K/during-13 $1 newer.ptx
}
for what in ignores reaps closes; do
    expect during $what <<<1
done

# It has three files in memory, and bash has its script. Nor has it a variable, or a blocked signal.
echo '/bin/ls -l /proc/$$/fd >descriptors; /bin/cat /proc/$$/environ >variables; /bin/grep ^SigBlk /proc/self/status >blocked' >ptxas.hook
expect during ignores 7</dev/null 200>held <<<1
expect sed -En '/ptxas|descriptors$/d; s/.* -> //p' descriptors <<END
/memfd:input (deleted)
/memfd:log (deleted)
/memfd:log (deleted)
/memfd:output (deleted)
END
expect cat variables blocked <<<'SigBlk:*0000000000000000'

echo 'echo $$ >working; until [[ -e done ]]; do /bin/sleep 0.01; done' >ptxas.hook
expect during interrupts <<<1
expect during forks <<<1

# It does not outlive the program, and what it left in the cache stops nobody.
expect during exits <<<1
has_ended() {
    for _ in {1..500}; do
        grep -sq '^State:.[^Z]' /proc/$(<working)/status || return 0
        sleep 0.01
    done
    false
}
expect has_ended
rm ptxas.hook
expect jobs_of assembles HOME=$PWD CUDASHIM_PTXAS=$PWD module=newer.ptx module=newer.ptx <<<1
