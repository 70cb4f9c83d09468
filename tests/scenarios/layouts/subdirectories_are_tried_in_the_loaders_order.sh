# each: FEATURE in NOTHING AVX2 AVX512F AVX512VL
# With a copy in every subdirectory, the one that the loader takes is removed until none is left.
parts=${SCENARIO_FILE%/*}/parts.c
$LINK -D_GNU_SOURCE -fPIC -shared -DDRIVER -o libcuda.so.1 $parts -ldl -Wl,-soname,libcuda.so.1
$LINK -D_GNU_SOURCE -DUSER=2 -c -o user.o $parts
$LINK -D_GNU_SOURCE -DMAIN -rdynamic -o native $parts user.o libcuda.so.1 -ldl
$LINK -D_GNU_SOURCE -DMAIN -rdynamic -o linked $parts user.o -L$B/lib -lcudashim12 -ldl
for place in glibc-hwcaps/x86-64-v{2,3,4} {.,tls}/{.,haswell,x86_64,aarch64}/{.,avx512_1,atomics}/{.,x86_64}; do
    mkdir -p lib/$place
    cp libcuda.so.1 lib/$place/
done

settings=("GLIBC_TUNABLES=glibc.cpu.hwcaps=-$FEATURE" "LD_LIBRARY_PATH=$PWD/lib:$B/lib")
while [[ -e lib/libcuda.so.1 ]]; do
    taken=$(run "${settings[@]}" ./native)
    expect run "${settings[@]}" ./linked <<<"$taken"
    rm "${taken#driver }"
done
