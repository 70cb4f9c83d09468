# PTX in a wheel may be for a kernel that is never asked for.
mkdir -p tree/kernels
touch tree/kernels/__init__.py
$PYTHON $ROOT/tests/kernels/make_image.py tree/kernels/sum.ptx ptx:75:8.7
(cd tree && $PY -m zipfile -c ../kernels-1-py3-none-any.whl kernels)
expect doubts --driver 12.4 --arch 80 kernels-1-py3-none-any.whl <<<newer-ptx
