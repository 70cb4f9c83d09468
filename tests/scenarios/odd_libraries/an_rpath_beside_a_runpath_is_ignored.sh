# Older linkers wrote both tags. Here the SONAME's tag becomes the RPATH's.
$LINK -shared -o plugin.so $T/12/probe.o -L$B/lib -lcudashim12 -ldl \
    -Wl,-soname,$FAKE/runtime-12.2,--enable-new-dtags,-rpath,$FAKE/runtime-12.4:$B/lib
tag=$(readelf -d plugin.so | awk '/at offset/ { start = $5 } $1 ~ /^0x/ { if (/SONAME/) print start "+16*" seen; seen++ }')
overwrite plugin.so $tag '\x0f'
expect keep 'R(UN)?PATH' readelf -d plugin.so <<END
*(RPATH)*runtime-12.2]
*(RUNPATH)*
END
expect run $T/host ./plugin.so library=12 <<<'12040 *'
