driver good 12.0
stub=$CACHE/link-stub-13.0/lib
opener with-rpath -Wl,--disable-new-dtags,-rpath,$stub
for program in $OPENER ./with-rpath; do
    expect under LD_LIBRARY_PATH=$stub:$HERE/good $program open start <<END
$HERE/good/libcuda.so.1: 0
stderr: cudashim: $stub/libcuda.so.1 is the toolkit's link stub; using $HERE/good/libcuda.so.1
END
done
expect starts good <<<2
