# each: KIND in compiler compat
wheel nvidia-cuda-nvcc-cu11 11.8.89 nvidia/cuda_nvcc/bin/ptxas
compat 520.61.05 470
package=$(find index -name "$([[ $KIND == compat ]] && echo '*.conda' || echo '*.whl')")
arguments=(--yes --driver 470 "$KIND")
leftovers() {
    find $STORE -name '.unfinished*' -prune | wc -l
}
# until_true COMMAND...
until_true() {
    for _ in {1..3000}; do
        "$@" && return
        sleep 0.02
    done
    false
}
# stopped_by SIGNAL: in the middle of the download. As from a terminal, the whole group gets it.
stopped_by() {
    run "${SETTINGS[@]}" $PYTHON -c 'import os, signal, subprocess, sys, time
signal.signal(signal.SIGINT, signal.default_int_handler)
open("index/stall", "w").close()
child = subprocess.Popen(sys.argv[2:], start_new_session=True, stdout=-3, stderr=-3)
while not os.path.exists("index/stalled") and child.poll() is None:
    time.sleep(0.02)
os.killpg(child.pid, signal.Signals[sys.argv[1]])
print(child.wait())
os.remove("index/stall")' $1 "${INSTALL[@]}" "${arguments[@]}"
    rm index/stalled
}

expect stopped_by SIGINT <<<130
expect leftovers <<<0
expect stopped_by SIGKILL <<<-9
expect leftovers <<<1

cp $package $package.sound
printf damage | dd of=$package bs=1 seek=5000 conv=notrunc status=none
expect drop . fetch "${arguments[@]}" <<<$'stderr: cudashim: *\nexit: 2'
expect drop . fetch --from $package "${arguments[@]}" <<<$'stderr: cudashim: * is damaged, *\nexit: 2'
mv $package.sound $package

with_no_room() {
    ulimit -f 8
    fetch "$@"
}
expect drop . with_no_room "${arguments[@]}" <<<$'stderr: cudashim: *\nexit: 2'
expect drop . with_no_room --from $package "${arguments[@]}" <<<$'stderr: cudashim: *: File too large\nexit: 2'
expect parts
expect leftovers <<<0

# The second waits for the first, and then finds the part there.
downloads >/dev/null
touch index/stall
fetch "${arguments[@]}" >/dev/null &
first=$!
until_true test -e index/stalled
fetch "${arguments[@]}" >/dev/null &
second=$!
is_waiting() {
    grep -q ^Waiting progress.*
}
until_true is_waiting
rm index/stall
wait $first
wait $second
downloads >downloaded
expect wc -w downloaded <<<'1 downloaded'
expect parts <<<'*-*'
