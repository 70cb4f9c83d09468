mkdir -p $SITE/tiny
touch $SITE/tiny/__init__.py
echo '# nvrtcGetPTX is only mentioned.' >$SITE/tiny/compiler.py
library $SITE/nvidia/cuda_nvrtc/lib/libnvrtc.so.12 \
    'const char *comment = "// Cuda compilation tools, release 12.8, V12.8.1"; int nvrtcGetPTX() {}'
extension $SITE/tiny/_core.abi3.so cuInit $REAL_DRIVER/libcuda.so.1
is_fine true --driver 12.4 -m tiny

echo 'def compile(nvrtc, program): return nvrtc.nvrtcGetPTX(program)' >$SITE/tiny/compiler.py
expect doubts --driver 12.4 -m tiny <<<newer-compiler
advises "* run -- $(importing tiny)"
is_fine true --driver 12.8 -m tiny

# PTX in a wheel may be for a kernel that is never asked for.
mkdir -p tree/kernels
touch tree/kernels/__init__.py
$PYTHON $ROOT/tests/kernels/make_image.py tree/kernels/sum.ptx ptx:75:8.7
(cd tree && $PY -m zipfile -c ../kernels-1-py3-none-any.whl kernels)
expect doubts --driver 12.4 --arch 80 kernels-1-py3-none-any.whl <<<newer-ptx
