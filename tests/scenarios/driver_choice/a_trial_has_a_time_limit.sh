driver first 12.0 803
driver hangs 12.4 -1
driver good 12.0
expect under LD_LIBRARY_PATH=$HERE/first:$HERE/hangs:$HERE/good --log quiet /bin/sh -c \
    'read -r children </proc/$$/task/$$/children; echo "children: $children"; exec "$@"' \
    sh $OPENER open start <<END
children: 
$HERE/good/libcuda.so.1: 0
END
