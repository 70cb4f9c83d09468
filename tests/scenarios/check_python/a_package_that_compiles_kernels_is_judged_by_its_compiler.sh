mkdir -p $SITE/tiny
touch $SITE/tiny/__init__.py
echo '# nvrtcGetPTX is only mentioned.' >$SITE/tiny/compiler.py
library $SITE/nvidia/cuda_nvrtc/lib/libnvrtc.so.12 \
    'const char *comment = "// Cuda compilation tools, release 12.8, V12.8.1"; int nvrtcGetPTX() {}'
extension $SITE/tiny/_core.abi3.so cuInit $REAL_DRIVER/libcuda.so.1
is_fine true --driver 12.4 -m tiny

echo 'def compile(nvrtc, program): return nvrtc.nvrtcGetPTX(program)' >$SITE/tiny/compiler.py
expect doubts --driver 12.4 -m tiny <<<newer-compiler
advises "* install --driver 12.4 compiler && *" "* run -- $(importing tiny)"
expect json report 'j["commands"][0]' <<<"* why -- $PY YOUR_SCRIPT.py"
is_fine true --driver 12.8 -m tiny

# A compiled module shows only the name of the binding that it imports.
echo 'const char *binding = "bindings.nvrtc";' >binding.c
extension $SITE/compiled/_program.abi3.so '' binding.c
expect doubts --driver 12.4 -m compiled <<<newer-compiler
is_fine true --driver 12.8 -m compiled
rm -r $SITE/nvidia/cuda_nvrtc
expect doubts --driver 12.8 -m compiled <<<missing-library
# One with a compiler inside holds the names of its functions, and needs no other.
echo 'void *dlsym(), *find = dlsym; const char *inside = "nvvmCompileProgram";' >inside.c
extension $SITE/whole/_linker.abi3.so cuInit inside.c $REAL_DRIVER/libcuda.so.1 -ldl
is_fine true -m whole

# NVIDIA's wheel for CUDA 12 has NVVM in a place of its own, and without its major.
echo 'def compile(nvvm, program): return nvvm.nvvmCompileProgram(program)' >$SITE/tiny/compiler.py
library $SITE/nvidia/cuda_nvcc/nvvm/lib64/libnvvm.so \
    'const char *comment = "// Cuda compilation tools, release 12.8, V12.8.1"; int nvvmCompileProgram() {}'
expect doubts --driver 12.4 -m tiny <<<newer-compiler
is_fine true --driver 12.8 -m tiny

# PTX in a wheel may be for a kernel that is never asked for.
mkdir -p tree/kernels
touch tree/kernels/__init__.py
$PYTHON $ROOT/tests/kernels/make_image.py tree/kernels/sum.ptx ptx:75:8.7
(cd tree && $PY -m zipfile -c ../kernels-1-py3-none-any.whl kernels)
expect doubts --driver 12.4 --arch 80 kernels-1-py3-none-any.whl <<<newer-ptx
