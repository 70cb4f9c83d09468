driver machine 13.0
driver app/lib 12.0
cp $OPENER app
expect under LD_LIBRARY_PATH="\$ORIGIN/lib:$HERE/machine" /bin/sh -c 'app/opener open start' <<END
$HERE/app/lib/libcuda.so.1: 0
END
