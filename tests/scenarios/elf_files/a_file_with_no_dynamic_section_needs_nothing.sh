objcopy --only-keep-debug $T/demo demo.debug
echo 'void _start(void) {}' | $LINK -static -nostdlib -o static -x c -
expect run $CUDASHIM check demo.debug static <<<'No CUDA function is imported. ELF files read: 2.**'
