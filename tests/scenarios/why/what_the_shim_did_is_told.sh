program pooled 'int main() { void *memory; return cudaMallocAsync(&memory, 8L, 0L); }' \
    $FAKE/runtime-11.8/libcudart.so.11.0
machine LD_LIBRARY_PATH=$FAKE/driver-11.4:$FAKE/runtime-11.8
expect answer ./pooled <<<'0 not-needed'

machine LD_LIBRARY_PATH=$FAKE/driver-11.4:$FAKE/runtime-11.0
fails_with 'cudaMallocAsync' ./pooled
for command in ./pooled 'bash -c "./pooled; true"' 'bash -c "exec ./pooled"' 'env -u TMPDIR ./pooled'; do
    eval "expect answer -- $command" <<<'0 needed'
    expect words 'j["bridged"]' <<<cudaMallocAsync
    advises "$CUDASHIM run * -- *pooled*"
    advice_cures ./pooled
done

# With a driver that is too old for the bridge, a stub is called, and emulation is the cure.
machine LD_LIBRARY_PATH=$FAKE/driver-11.0:$FAKE/runtime-11.0
expect answer ./pooled <<<'* failed old-driver old-library'
expect words 'j["stubs"]' <<<cudaMallocAsync
expect grep -c -e '--fallback emulate' commands <<<1
expect answer --fallback emulate ./pooled <<<'0 needed'
expect words 'j["emulated"]' <<<cudaMallocAsync

# The loader refuses a function that is missing, even if it is never called.
user idle cudaMallocAsync $FAKE/runtime-11.8/libcudart.so.11.0 -Wl,-z,now
expect answer ./idle <<<'0 needed'
expect words 'j["reasons"]' <<<'*/idle needs cudaMallocAsync, which */runtime-11.0/libcudart.so.11.0 lacks'

machine CUDASHIM_DRIVER=$FAKE/driver-11.4
user starter cuInit $FAKE/driver-11.4/libcuda.so.1
expect answer ./starter <<<'0 needed'
expect words 'j["reasons"]' <<<'It got */driver-11.4/libcuda.so.1 as libcuda.so.1, where the loader gives none'

# The advised line can be pasted, even if an argument has several lines.
program echoer 'int main(int count, char **words) {
    void *memory;
    printf("%s|", words[1]);
    return cudaMallocAsync(&memory, 8L, 0L); }' $FAKE/runtime-11.8/libcudart.so.11.0
machine LD_LIBRARY_PATH=$FAKE/driver-11.4:$FAKE/runtime-11.0
argument=$'print(\'a\\n\')\nf\tg'
expect answer ./echoer "$argument" <<<'0 needed'
works "$(tail -n 1 output) >echoed"
expect cmp echoed <(printf '%s|' "$argument")
