mkdir 'a b'
cp -a $B/bin $B/lib 'a b'
expect run './a b/bin/cudashim' run $T/nvidia-13 cuInit <<END
cuInit: 100
END
