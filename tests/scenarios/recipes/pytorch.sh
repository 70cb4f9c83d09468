# PyTorch brings runtime 12.4. The shim's wheel and the extension go in a directory beside it.
unset LD_LIBRARY_PATH LIBRARY_PATH
python=$CACHE/pytorch/bin/python
export CUDA_HOME PYTHONPATH=$PWD/site PYTHONDONTWRITEBYTECODE=1
install_extension() {
    quietly $python -m pip install --no-build-isolation --upgrade --target site ./project
    rm -r project
}
imports() {
    run PYTHONPATH=$PYTHONPATH PYTHONDONTWRITEBYTECODE=1 CUDASHIM_LOG=quiet $python -W ignore -c "import $1"
}
quietly $python -m pip install --target site $WHEEL
from_torch='from torch.utils.cpp_extension import CUDAExtension'

extension_project "$from_torch" "$(recipe "PyTorch's CUDAExtension")"
install_extension
expect imports 'torch, package.kernels' <<<'runtime 12040'

# What the page warns of.
extension_project "$from_torch" "$(recipe "PyTorch's CUDAExtension" |
    sed 's/libraries=\["/extra_link_args=["-l/')"
install_extension
expect imports 'torch, package.kernels' <<END
stderr: **undefined symbol: cudaStreamGetDevice*
exit: 1
END

# An extension that does not link PyTorch may be imported on either side of it.
extension_project 'from setuptools import Extension' "$(recipe 'setuptools')"
install_extension
expect imports 'torch, package.kernels' <<<'runtime 12040'
expect imports 'package.kernels, torch' <<<'runtime *'
