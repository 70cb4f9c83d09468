with() {
    loads STRICT_QUIET=1 STRICT_PTXAS=$CACHE/nvcc-13/bin/ptxas "$@" module=$NEW/newer.ptx
}
mkdir old
echo 'void __nvJitLinkCreate_13_0(void) {}' | $LINK -shared -x c - -o old/libnvJitLink.so.13

LIBRARIES=$PWD/old:$JITLINK expect with <<<'module: 0'
expect with CUDA_HOME=${JITLINK%/lib} <<<'module: 0'
for typed in $JITLINK/libnvJitLink.so.13 " $JITLINK/"$'\r' ":${JITLINK%/lib}:"; do
    expect with CUDASHIM_JITLINK="$typed" <<<'module: 0'
done
LIBRARIES=$JITLINK expect with CUDASHIM_JITLINK=' ' <<<'module: 0'
LIBRARIES=$JITLINK expect with CUDASHIM_JITLINK=$PWD/old <<END
module: 222
stderr: cudashim: CUDASHIM_JITLINK: */old/libnvJitLink.so.13 is of CUDA 13.0, and 13.5 or a later 13 is needed
stderr: cudashim: * Install ptxas 13.5 or later *
END
