driver compat 12.4 804
driver host 12.0
program starter 'int main() { return !!cuInit(0); }' $FAKE/driver-12.0/libcuda.so.1
for setting in LD_LIBRARY_PATH CUDASHIM_DRIVER; do
    machine $setting=$HERE/compat:$HERE/host
    works ./starter && fail 'it works without the shim'
    for command in ./starter 'sh -c ./starter'; do
        expect answer -- $command <<<'0 needed'
        expect words 'j["reasons"]' <<<"*$HERE/compat/libcuda.so.1 *(error 804); using $HERE/host/libcuda.so.1"
        advice_cures ./starter
    done
    expect answer -- true <<<'0 not-needed'
done
