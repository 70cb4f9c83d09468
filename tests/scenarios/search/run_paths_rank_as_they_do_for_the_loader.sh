mkdir own
cp $FAKE/runtime-12.2/libcudart.so.12 own
link_plugin() {
    $LINK -shared -o plugin.so $T/12/probe.o -L$B/lib -lcudashim12 -ldl -Wl,-rpath,'$ORIGIN/own':$B/lib,$1
}

# DT_RPATH comes before LD_LIBRARY_PATH.
link_plugin --disable-new-dtags
expect on none 12.9 $T/host ./plugin.so library=12 <<<'12020 *'

# DT_RUNPATH comes after it.
link_plugin --enable-new-dtags
expect on none 12.9 $T/host ./plugin.so library=12 <<<'12090 *'
expect run $T/host ./plugin.so library=12 <<<'12020 *'
