# refuses MESSAGE ARGUMENT...
refuses() {
    expect drop . fetch --yes "${@:2}" <<<"stderr: cudashim: $1"$'\nexit: 2'
}
wheel nvidia-cuda-nvcc 13.5.37 nvidia/cu13/bin/ptxas
wheel other 1.0 other/libz.so.1
head -c 3000 index/nvidia*.whl >short.whl
mkfifo fifo

refuses 'this machine has no NVIDIA driver. * --driver 550'
refuses "a part is compiler, compat, or *, not 'libz.so.1'" libz.so.1
refuses 'libcuda.so.1 comes with * compat' libcuda.so.1
refuses 'give libcublas.so with its number*' libcublas.so
refuses 'NVIDIA has no wheel with libcudart.so.10.2' libcudart.so.10.2
refuses 'cannot find nvidia-cublas-cu12==12.*' libcublas.so.12
refuses "--driver takes *, not 'ten'" --driver ten
refuses "--driver takes *, not '10.2'" --driver 10.2
refuses 'unrecognized arguments: --fast *' --fast
refuses 'absent: No such file or directory' --from absent
refuses 'fifo is no package *' --from fifo
refuses 'index/other-* is no package with ptxas, *' --from index/other*
refuses 'short.whl is damaged, *' --from short.whl
refuses 'compat is not in index/*' --from index/nvidia* compat
refuses "$HERE/elf/store: Not a directory" --from index/nvidia* --into elf/store
expect parts
