# This one holds nothing but one of NVIDIA's libraries, for other packages to load.
library lib/libcublas.so.12 'int cublasCreate_v2() {}'
library $SITE/tensors/lib/libcutensor.so.2 '' lib/libcublas.so.12
loading="$PY -c 'import ctypes; ctypes.CDLL(\"$SITE/tensors/lib/libcutensor.so.2\")'"
is_doubted missing-library 'cannot open shared object' "$loading" -m tensors
# In a whole environment, nothing shows that anything wants it.
expect checked --fail-on doubt $SITE <<<'It **'

machine LD_LIBRARY_PATH=$REAL_DRIVER:$HERE/lib
is_fine "$loading" -m tensors
