python=$CACHE/pytorch/bin/python
site=$(echo $CACHE/pytorch/lib/python3.11/site-packages)
machine LD_LIBRARY_PATH=$CACHE/driver-12.9/lib
expect answer -- $python -c 'import torch' <<<'0 not-needed'

machine LD_LIBRARY_PATH=$CACHE/driver-11.4/lib
expect answer -- $python -c 'import torch; torch.cuda.is_available()' <<<'0 failed driver-major'

# An environment that has torch, and none of NVIDIA's wheels: one run names every library that the
# loader was asked for.
$python -m venv --without-pip bare
bare=$(echo bare/lib/python3.11/site-packages)
cp -rs $site/{torch,torchgen,typing_extensions.py} $bare
cp --remove-destination $site/torch/lib/libtorch_global_deps.so $bare/torch/lib
machine LD_LIBRARY_PATH=$CACHE/driver-12.9/lib SANDBOX_HIDES_ALL=1
expect answer -- bare/bin/python -c 'import torch' <<<'1 failed missing-library'
expect words 'sorted(j["not_found"])' <<<"$(needed $site/torch/lib/*.so | grep -E '^lib(cu|nv|nccl)' | grep -v '^libcuda\.' | LC_ALL=C sort -u | xargs)"
