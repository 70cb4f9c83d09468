# Without root, ldconfig writes this cache and then fails on its own auxiliary one.
echo $FAKE/runtime-12.4 >conf
PATH=$PATH:/sbin ldconfig -X -f conf -C cache 2>log || [ -s cache ]
expect run SANDBOX_CACHE=$PWD/cache CUDASHIM_LOG=info $T/linked-12 library=12 <<END
12040 *
stderr: **runtime-12.4/libcudart.so.12 (loader cache)
END
