enter_venv embedded nvidia-cuda-runtime-cu12==12.0.146
site=$(echo $PWD/lib/*/site-packages)

for module in $site/module.so $site/package/deeply/nested/module.so; do
    mkdir -p ${module%/*}
    cc -shared -fPIC -I$CACHE/cuda-12.9/include $ROOT/tests/consumer/late.c $B/lib/libcudashim12.a \
        -ldl -lpthread -o $module
    expect run CUDASHIM_LOG=quiet bin/python -c "import ctypes; ctypes.CDLL('$module').report()" <<END
runtime 12000
END
done
