mkdir lib
$PATCHELF --set-soname libcudart.so.120 --output lib/libcudart.so.120 $FAKE/runtime-12.4/libcudart.so.12
echo $PWD/lib >conf
# Without root, ldconfig writes this cache and then fails on its own auxiliary one.
PATH=$PATH:/sbin ldconfig -X -f conf -C cache 2>log || [ -s cache ]
expect grep -c $PWD/lib/libcudart.so.120 cache <<<1
expect run SANDBOX_CACHE=$PWD/cache $T/linked-12 library=12 <<<'0 no CUDA 12 runtime was found *'
