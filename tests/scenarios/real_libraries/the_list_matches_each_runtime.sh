# each: R in $RUNTIMES
expect diff <(exports $CACHE/cuda-$R/lib/$SONAME) <(names $M $R)
