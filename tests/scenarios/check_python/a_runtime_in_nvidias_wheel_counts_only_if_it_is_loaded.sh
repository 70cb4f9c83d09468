extension $SITE/solver/_core.abi3.so cudaFree $(real_runtime 12.4)
echo 'from . import _core' >$SITE/solver/__init__.py
is_broken missing-library 'cannot open shared object' "$(importing solver)" -m solver
advises "* install libcudart.so.12 && * run -- $(importing solver)" \
    "* run --stand-in 12 -- $(importing solver)"

mkdir -p $SITE/nvidia/cuda_runtime/lib
cp $(real_runtime 12.4) $SITE/nvidia/cuda_runtime/lib
is_broken off-path 'cannot open shared object' "$(importing solver)" -m solver
advises "LD_LIBRARY_PATH=$SITE/nvidia/cuda_runtime/lib:* $(importing solver)" '**'

echo 'import ctypes
ctypes.CDLL(__path__[0] + "/../nvidia/cuda_runtime/lib/libcudart.so.12")
from . import _core' >$SITE/solver/__init__.py
is_fine "$(importing solver)" -m solver

# That copy is loaded by then, so an older one on the path is never looked for.
extension $SITE/solver/_core.abi3.so cudaGraphAddNode $(real_runtime 12.4)
machine LD_LIBRARY_PATH=$REAL_DRIVER:$CACHE/cuda-12.0/lib
is_fine "$(importing solver)" -m solver
echo 'from . import _core' >$SITE/solver/__init__.py
is_foretold old-library 'undefined symbol' "$(importing solver)" -m solver
