machine_adds "LD_PRELOAD=$CACHE/old-cupti/lib/libcupti.so.12"
is_fine "$PY -c 'import torch'" -m torch

late=$(comm -13 <(exports $CACHE/old-cupti/lib/libcupti.so.12) <(exports $SITE/nvidia/cuda_cupti/lib/libcupti.so.12) | sed -n /^cupti/p | tail -1)
extension profiler.abi3.so $late $SITE/nvidia/cuda_cupti/lib/libcupti.so.12
is_broken old-library "undefined symbol: $late" "$PY -c 'import torch, profiler'" -m torch -m profiler
advises "LD_PRELOAD=$SITE/nvidia/cuda_cupti/*"
