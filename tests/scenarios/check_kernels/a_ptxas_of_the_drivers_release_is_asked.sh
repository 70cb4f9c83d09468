# kernel FILE INSTRUCTION: a library that links the shim, and has only PTX of CUDA 12.9.
kernel() {
    echo "__global__ void kernel() { asm volatile(\"$2\"); }" >kernel.cu
    $CACHE/nvcc-12/bin/nvcc -shared -Xcompiler -fPIC -arch=compute_90 -cudart=none --compress-mode=none \
        -o $1 kernel.cu -L$B/lib -lcudashim12 -Xlinker -rpath,$B/lib
}
kernel old.so 'membar.gl;'
kernel new.so 'fence.proxy.tensormap::generic.release.gpu;'
$CACHE/nvcc-12/bin/nvcc -ptx -arch=compute_90 -o new.ptx kernel.cu
gate() {
    checked --driver 12.0 --runtime 12.0 --arch 90 "$@"
}

expect gate new.so <<<'It can run **if it has newer instructions, users need a compiler.**'
machine CUDASHIM_PTXAS=$CACHE/ptxas-12.0/bin/ptxas
expect gate old.so <<<'It can run **The shim cures that.**'
for file in new.so new.ptx; do
    expect gate --fail-on stub $file <<END
It * with driver 12.0*
  - *cannot be lowered (ptxas 12.0 says of $file: *), so users need a compiler.
**
      * install --driver 12.0 compiler
**
exit: 1
END
done
