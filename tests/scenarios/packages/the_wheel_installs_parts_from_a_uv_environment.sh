enter_venv uv uv
bin/uv venv -q --python bin/python without-pip
bin/uv pip install -q --no-cache --python without-pip $DIST/cudashim-$VERSION-*manylinux_2_17*.whl
find without-pip -name __pycache__ -prune -o -print >before

export XDG_DATA_HOME=$PWD/data XDG_CACHE_HOME=$PWD/cache
UV=$PWD/bin/uv without-pip/bin/cudashim install --yes --driver 550 compat libcudart.so.12 >log 2>&1 ||
    fail "$(<log)"
expect keep '^ \+ ' cat log <<<$' + py-rattler==*\n + nvidia-cuda-runtime-cu12==*'
expect ls data/cudashim/x86_64 <<<$'compat-*\ncudart-12.*'
expect find without-pip -name __pycache__ -prune -o -print <before
expect without-pip/bin/python -c 'import ctypes, cudashim; cudashim.activate(); ctypes.CDLL("libcudart.so.12")'
