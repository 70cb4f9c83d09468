runtime $PARTS/cudart-12.9.79/lib $NEWEST_12
runtime own 12.0
opener with-runpath -Wl,--enable-new-dtags,-rpath,$HERE/own
open=(open="$SONAME_12" sym=cudaMalloc)

expect under $USER_STORE $OPENER "${open[@]}" <<<"cudaMalloc: $PARTS/cudart-12.9.79/lib/$SONAME_12"
expect under $USER_STORE /usr/bin/env ./with-runpath "${open[@]}" <<<"cudaMalloc: $HERE/own/$SONAME_12"
expect under $USER_STORE $T/nvidia-12 library=12 <<<"* $PARTS/cudart-12.9.79/lib/$SONAME_12"
expect under $USER_STORE LD_LIBRARY_PATH=$HERE/own $T/nvidia-12 library=12 <<<"12000 $HERE/own/$SONAME_12"
expect under $USER_STORE $OPENER open=$FAKE/runtime-13.0/$SONAME_13 "${open[@]}" <<END
cannot open $SONAME_12
exit: 1
END
