driver machine 13.0
tool() {
    $LINK -D_GNU_SOURCE -O2 -fno-sanitize=all -shared -fPIC -o $1.so $ROOT/tests/run/dlsym_tool.c -DTOOL="\"$1\"" "${@:2}" -ldl
}
tool chained -DCHAINS
tool direct
tool named -DBY_NAME
echo 'not an image' >image
loads() {
    run LD_LIBRARY_PATH=$HERE/machine LD_PRELOAD=$1 FAKE_TRACE=0 $T/static_12 image
}

for name in chained direct named; do
    for preload in $SHIM:./$name.so ./$name.so:$SHIM; do
        expect keep 'load|LoadData|: 0$' loads $preload <<END
$name sees a load
driver 13.0: cuLibraryLoadData()
$HERE/machine/libcuda.so.1: 0
END
    done
done
expect keep load loads ./chained.so:$SHIM:./direct.so <<END
chained sees a load
direct sees a load
END
