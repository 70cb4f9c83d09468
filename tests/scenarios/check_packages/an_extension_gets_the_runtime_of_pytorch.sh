extension late.abi3.so cudaMemcpyBatchAsync $(real_runtime 12.8) -Wl,-rpath,$CACHE/cuda-12.8/lib
is_broken old-library 'undefined symbol' "$PY -c 'import torch, late'" -m torch -m late
is_fine "$PY -c 'import late, torch'" -m late -m torch
