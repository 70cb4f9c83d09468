with_path $CACHE/old-jitlink/lib
SPARSE=$SITE/nvidia/cusparse/lib
extension sparse/_core.abi3.so cusparseCreate $SPARSE/libcusparse.so.12 -Wl,-rpath,$SPARSE

# As PyTorch did up to 2.5, it turns to NVIDIA's wheel only where a library is absent.
cat >sparse/__init__.py <<END
import ctypes
try:
    ctypes.CDLL("libm.so.6")
except OSError:
    ctypes.CDLL("$SITE/nvidia/nvjitlink/lib/libnvJitLink.so.12")
from . import _core
END
is_broken old-library 'undefined symbol: __nvJitLink' "$PY -c 'import sparse'" -m sparse
advises "LD_LIBRARY_PATH=$SITE/nvidia/nvjitlink/lib:* $PY -c 'import sparse'"

# This PyTorch opens that wheel first.
is_fine "$PY -c 'import torch'" -m torch
is_fine "$PY -c 'import torch'" $SITE/torch

# PyTorch's RPATH comes before the path.
with_path $CACHE/old-nccl/lib:$CACHE/cuda-12.0/lib
is_fine "$PY -c 'import torch'" -m torch
