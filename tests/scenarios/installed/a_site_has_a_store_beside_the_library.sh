mkdir site
cp -a $B/{bin,lib} site
driver machine 12.4
PARTS=$HERE/site/lib/cudashim/store/$(uname -m)
compat 590.48.01 13.0 535,550
library $PARTS/cublas-12.9.1.4/lib/libcublas.so.12 'int copy;'
expect run LD_LIBRARY_PATH=$HERE/machine site/bin/cudashim run $OPENER open start open=libcublas.so.12 sym=copy <<END
$PARTS/compat-590.48.01/lib/libcuda.so.1: 0
copy: $PARTS/cublas-12.9.1.4/lib/libcublas.so.12
END
expect keep cublas run site/bin/cudashim info <<<"*  $PARTS/cublas-12.9.1.4"
