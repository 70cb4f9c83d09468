# each: WITH in system:bfd system:gold system:lld system:mold newest:bfd
[[ $WITH == system:* ]] || PATH=$CACHE/cmake-${WITH%:*}/bin:$PATH
driver=$CACHE/link-stub-12.0/lib
LDFLAGS="-fuse-ld=${WITH#*:} -Wl,--as-needed" cmake_build $CONSUMER/orders build \
    -DCMAKE_PREFIX_PATH=$B -DCUDA_cuda_driver_LIBRARY=$driver/libcuda.so.1

dies_on_the_oldest build/without
programs=(build/bin/*)
expect echo ${#programs[@]} <<<20
for program in "${programs[@]}"; do
    starts_on_the_oldest $program
done
finds_its_toolkit build/bin/cudashim-alone
finds_its_toolkit build/bin/static-alone
