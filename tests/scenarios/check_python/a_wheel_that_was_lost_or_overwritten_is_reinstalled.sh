# distribution NAME FILE REQUIREMENT...
distribution() {
    local info=$SITE/${1//-/_}-1.dist-info
    mkdir -p $info
    echo "$2,," >$info/RECORD
    printf 'Requires-Dist: %s\r\n' "${@:3}" >$info/METADATA
}
library $SITE/nvidia/nccl/lib/libnccl.so.2 'int ncclEarly() {} int ncclLate() {}'
library gone/libcufft.so.10 ''
extension $SITE/ring.abi3.so ncclLate $SITE/nvidia/nccl/lib/libnccl.so.2 gone/libcufft.so.10 \
    -Wl,-rpath,'$ORIGIN/nvidia/nccl/lib'
library $SITE/nvidia/nccl/lib/libnccl.so.2 'int ncclEarly() {}'
distribution ring-cuda13x ring.abi3.so 'nvidia-nccl-cu12==2.1; extra == "old"' \
    'nvidia-nccl-cu13 (==2.27.7) ; platform_system == "Linux"' 'kit[blas, fft]==13.0'
distribution kit none 'nvidia-cufft-cu11==10.9.0.*; extra == "fft"'

is_foretold 'missing-library old-library' 'cannot open shared object' "$(importing ring)" -m ring
advises "$PY -m pip install --force-reinstall --no-deps 'nvidia-cufft-cu11==10.9.0.*' nvidia-nccl-cu13==2.27.7"
echo uv >$SITE/ring_cuda13x-1.dist-info/INSTALLER
is_foretold 'missing-library old-library' 'cannot open shared object' "$(importing ring)" -m ring
advises "uv pip install -p $PY --reinstall --no-deps * nvidia-nccl-cu13==2.27.7"

# Error 35 names the distribution, and its twin.
extension $SITE/ring.abi3.so cudaFree $(real_runtime 13.0) -Wl,-rpath,$CACHE/cuda-13.0/lib
expect keep replace checked --driver 550 -m ring <<END
 2. On any GPU, replace ring-cuda13x, which needs CUDA 13, with ring-cuda12x.
exit: 1
END
