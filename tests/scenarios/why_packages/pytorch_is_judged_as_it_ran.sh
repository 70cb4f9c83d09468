python=$CACHE/pytorch/bin/python
site=$CACHE/pytorch/lib/python3.11/site-packages
machine LD_LIBRARY_PATH=$CACHE/driver-12.9/lib
expect answer -- $python -c 'import torch' <<<'0 not-needed'

machine LD_LIBRARY_PATH=$CACHE/driver-11.4/lib
expect answer -- $python -c 'import torch; torch.cuda.is_available()' <<<'0 failed driver-major'

# An environment that has torch, and none of NVIDIA's wheels: one run names every library that it
# lacks, though the loader stops at the first.
$python -m venv --without-pip bare
bare=bare/lib/python3.11/site-packages
cp -rl $site/{torch,torchgen,typing_extensions.py} $bare 2>/dev/null || cp -r $site/{torch,torchgen,typing_extensions.py} $bare
machine LD_LIBRARY_PATH=$CACHE/driver-12.9/lib SANDBOX_HIDES_ALL=1
expect answer -- bare/bin/python -c 'import torch' <<<'1 failed missing-library'
linked=$(for file in $site/torch/lib/lib{c10_cuda,torch_cpu,torch_cuda,torch_python}.so; do needed $file; done |
    grep -E '^lib(cu|nv|nccl)' | LC_ALL=C sort -u | xargs)
expect words 'sorted(j["not_found"])' <<<$linked
expect words '[len(j["causes"])]' <<<"$(wc -w <<<$linked)"
