build=$MORE/bitsandbytes/libbitsandbytes_cuda
is_fine "$PY -c 'import torch, ctypes; ctypes.CDLL(\"${build}124.so\")'" -m bitsandbytes
expect keep fits checked -m bitsandbytes <<<'Note: bitsandbytes/libbitsandbytes_cuda124.so is the build *'
is_broken missing-library libcudart.so.11.0 "$PY -c 'import torch, ctypes; ctypes.CDLL(\"${build}118.so\")'" \
    ${build}118.so

# RMM's runtime is static, and JAX's plugin opens one.
for package in rmm jax_plugins; do
    expect checked --driver 12.0 --arch 80 $MORE/$package <<<'It can run **'
done
expect checked --driver 11.8 $MORE/rmm <<END
**error 35**
exit: 1
END
# No import leads to the plugin.
expect doubts --driver 11.8 $MORE/jax_plugins <<<driver-major
