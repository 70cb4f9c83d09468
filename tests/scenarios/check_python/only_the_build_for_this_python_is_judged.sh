own=$($PY -c 'import sysconfig; print(sysconfig.get_config_var("EXT_SUFFIX"))')
other=.cpython-399-${own#.cpython-*-}
library libgone.so.1 ''
extension $SITE/several/_core$own cuInit $REAL_DRIVER/libcuda.so.1
extension $SITE/several/_core$other cuInit $REAL_DRIVER/libcuda.so.1 libgone.so.1
echo 'from . import _core' >$SITE/several/__init__.py
is_fine "$(importing several)" -m several

mv $SITE/several/_core$own swapped
mv $SITE/several/_core$other $SITE/several/_core$own
mv swapped $SITE/several/_core$other
is_foretold missing-library 'cannot open shared object' "$(importing several)" -m several
