unset LD_LIBRARY_PATH LIBRARY_PATH
extension_project 'from setuptools import Extension' "$(recipe 'setuptools')"
environment builder $WHEEL setuptools $OLDEST_WHEEL
quietly $PYTHON -m pip --python builder/bin/python wheel --no-build-isolation -w dist ./project

# imports ENVIRONMENT: the module finds the shim, and the shim finds NVIDIA's wheel.
imports() {
    expect run CUDASHIM_LOG=quiet $1/bin/python -c 'import package.kernels' <<<'runtime 12000'
}

quietly $PYTHON -m pip --python builder/bin/python install dist/*.whl
imports builder

PATH=$PWD/builder/bin:$CACHE/venv/bin:$PATH follow 'auditwheel'
rm -r builder
environment fresh wheelhouse/*.whl $OLDEST_WHEEL
expect cuda_needs fresh/lib/*/site-packages/package/kernels*.so <<<'libcudashim-*.so.1'
imports fresh
