# As a Linux driver does in WSL.
program starter 'int main() { int status = cuInit(0); printf("status %d\n", status); return status; }' \
    $FAKE/driver-12.0/libcuda.so.1
driver linux 12.4 100
driver windows 12.4
machine LD_LIBRARY_PATH=$HERE/linux:$HERE/windows
is_broken driver-fails 'status 100' ./starter starter
advises "LD_LIBRARY_PATH=$HERE/windows:* ./starter" "$CUDASHIM run -- ./starter"

echo 100 >windows/script
expect checked starter <<<'It starts here, but finds no GPU: **'
