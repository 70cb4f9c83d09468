# each: WAY in --log=warn --no-preload
driver machine 13.0
driver own 12.4
steps=(open sym=cuGetProcAddress start)
# arrives DIRECTORY COMMAND...
arrives() {
    expect "${@:2}" "${steps[@]}" <<END
cuGetProcAddress: $(in_shim_or_front '*')
$HERE/$1/libcuda.so.1: 0
END
}

arrives machine under LD_LIBRARY_PATH=$HERE/machine $WAY $OPENER
arrives machine under LD_LIBRARY_PATH=machine $WAY /bin/sh -c 'cd /; exec "$@"' sh $OPENER
arrives machine under LD_LIBRARY_PATH=$HERE/machine $WAY $CUDASHIM run $WAY $OPENER
arrives machine under CUDASHIM_DRIVER=$HERE/machine LD_LIBRARY_PATH=$HERE/own $WAY $OPENER
arrives machine under CUDASHIM_DRIVER=$HERE/machine CUDASHIM_LOAD=eager $WAY $OPENER
arrives machine under LD_LIBRARY_PATH=$HERE/machine CUDASHIM_LOAD=eager $WAY $OPENER

# The program's own run path still chooses the driver.
opener with-runpath -Wl,--enable-new-dtags,-rpath,$HERE/own
opener with-rpath -Wl,--disable-new-dtags,-rpath,$HERE/own
arrives own under $WAY ./with-runpath
arrives machine under LD_LIBRARY_PATH=$HERE/machine $WAY ./with-runpath
[[ $WAY == --no-preload ]] || arrives own under LD_LIBRARY_PATH=$HERE/machine ./with-rpath

# The shim names the real driver, and a module that embeds it does too.
for probe in linked-12 static-12 nvidia-12; do
    expect under LD_LIBRARY_PATH=$HERE/machine $WAY $T/$probe cuInit library=0 <<END
cuInit: 0
13000 $HERE/machine/libcuda.so.1
END
done
