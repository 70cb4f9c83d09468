for release in $RUNTIMES; do
    [[ ! -d $CACHE/cuda-$release/include ]] || echo "$release=$CACHE/cuda-$release/include"
done >headers
expect $PYTHON -B $ROOT/scripts/values.py $(<headers) </dev/null

cp $ROOT/scripts/values.py .
sed 's/ cudaDeviceSyncMemops / /' $ROOT/scripts/values.list >values.list
expect $PYTHON -B values.py $(<headers) <<END
stderr: 12.1 added cudaDeviceSyncMemops to flags, and values.list does not say so
exit: 1
END
