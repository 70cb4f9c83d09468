# As in RAPIDS. loader PACKAGE NAME [STATEMENT]: its load() opens lib64/NAME, after the statement.
loader() {
    echo "import ctypes
def load():
    ${3:-pass}
    ctypes.CDLL(__path__[0] + '/lib64/$2')" >$SITE/$1/__init__.py
}
library $SITE/nvidia/libpack/lib64/libpack.so.5 'int pack() {}'
library $SITE/libframe/lib64/libframe.so "$(references 'pack cudaFree')" \
    $SITE/nvidia/libpack/lib64/libpack.so.5 $(real_runtime 12.4) -Wl,-rpath,$CACHE/cuda-12.4/lib
extension $SITE/frame/_core.abi3.so '' $SITE/libframe/lib64/libframe.so 2>warnings
echo 'import libframe
libframe.load()
from . import _core' >$SITE/frame/__init__.py
loader nvidia/libpack libpack.so.5

loader libframe libframe.so 'import nvidia.libpack as first; first.load()'
is_fine "$(importing frame)" -m frame
is_fine "$(importing frame)" $SITE

loader libframe libframe.so
is_broken off-path 'cannot open shared object' "$(importing frame)" -m frame

# The library that it opens has a run path, and so brings what the module could not find by itself.
library $SITE/nvidia/cusparse/lib/libcusparse.so.12 ''
library $SITE/libalgebra/lib64/libalgebra.so '' $SITE/nvidia/cusparse/lib/libcusparse.so.12 \
    -Wl,-rpath,'$ORIGIN/../../nvidia/cusparse/lib'
loader libalgebra libalgebra.so
extension $SITE/algebra/_core.abi3.so '' $SITE/libalgebra/lib64/libalgebra.so $SITE/nvidia/cusparse/lib/libcusparse.so.12
printf '%s\n' 'import libalgebra' 'libalgebra.load()' 'from . import _core' >$SITE/algebra/__init__.py
is_fine "$(importing algebra)" -m algebra
