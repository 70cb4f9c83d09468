# outer.so needs middle.so, which needs inner.so. Only outer.so's RPATH leads to inner.so.
# ldd is the loader itself.
source $ROOT/tests/support/libraries.bash
library_defining lib/inner.so inner
library_defining lib/middle.so middle lib/inner.so
library_calling outer.so '' lib/middle.so -Wl,--disable-new-dtags,-rpath,$PWD/lib

expect ldd ./outer.so <<<"**inner.so => $PWD/lib/inner.so **"
expect run $CUDASHIM check outer.so <<<'No CUDA function is imported. **'

library_defining lib/middle.so middle lib/inner.so -Wl,--enable-new-dtags,-rpath,$PWD/elsewhere
expect ldd ./outer.so <<<'**inner.so => not found**'
expect run $CUDASHIM check outer.so <<END
**
  - $PWD/lib/middle.so needs inner.so from $PWD/lib, where the loader does not look.
**
exit: 1
END
