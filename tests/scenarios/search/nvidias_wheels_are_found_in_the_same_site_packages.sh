site="$PWD/a [b]/lib/python3.11/site-packages"
mkdir -p "$site"/{nvidia/{cuda_runtime,cu13}/lib,package.libs,package/sub/deep}
cp $FAKE/runtime-12.2/libcudart.so.12 "$site/nvidia/cuda_runtime/lib"
cp $FAKE/runtime-13.1/libcudart.so.13 "$site/nvidia/cu13/lib"

for place in . package package/sub/deep; do
    cp $T/static-12.so "$site/$place"
    expect run $T/host "$site/$place/static-12.so" library=12 library=13 <<END
12020 */nvidia/cuda_runtime/lib/libcudart.so.12
13010 */nvidia/cu13/lib/libcudart.so.13
END
done

cp $SHIM "$site/package.libs"
cp $T/linked-12.so "$site/package"
$PATCHELF --set-rpath '$ORIGIN/../package.libs' "$site/package/linked-12.so"
expect run $T/host "$site/package/linked-12.so" library=12 <<<'12020 *'

# From outside, only while the environment is active.
expect run $T/linked-12 library=12 <<<'0 no CUDA 12 runtime was found *'
expect run "VIRTUAL_ENV=$PWD/a [b]/" $T/linked-12 library=12 <<<'12020 *'

# Anyone can put files in a directory like /tmp.
chmod +t "$site"
expect run $T/host "$site/package/static-12.so" library=12 <<<'0 no CUDA 12 runtime was found *'
