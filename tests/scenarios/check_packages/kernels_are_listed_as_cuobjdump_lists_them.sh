# each: LIBRARY in nvidia/cusolver/lib/libcusolverMg.so.11 nvidia/cudnn/lib/libcudnn_cnn.so.9 cusparselt/lib/libcusparseLt.so.0 torch/lib/libtorch_cuda_linalg.so bitsandbytes/libbitsandbytes_cuda124.so torchvision/_C.so
file=$SITE/$LIBRARY
[[ -e $file ]] || file=$MORE/$LIBRARY
cuobjdump=$CACHE/nvcc-$NEW_NVCC_RELEASE/bin/cuobjdump
checked --json $file >report || true
own="next(each for each in j['kernels'] if each['path'].endswith('$LIBRARY'))"

machine_code() {
    $cuobjdump -all -lelf $file | grep -o 'sm_[0-9af]*\.cubin' | sed 's/.cubin//' | sort -uV | xargs
}
ptx() {
    $cuobjdump -all -ptx $file 2>/dev/null | awk '/^arch = / { sub("sm", "compute"); target = $3 }
        /^\.version/ { print $2 ":" target }' | sort -uV | xargs
}
expect words "${own}['architectures']" < <(machine_code)
expect words "(each['version'] + ':' + each['architecture'] for each in ${own}['ptx'])" < <(ptx)
