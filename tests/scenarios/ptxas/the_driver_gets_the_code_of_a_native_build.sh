# each: R in 11.8 13.5
PTXAS=$CACHE/ptxas-$R/bin/ptxas
version=$((M - 4)).${R#*.}
known $version 75 >kernels.ptx
echo '.entry answer(.param .u64 p) { .reg .u64 at; .reg .f32 x; ld.param.u64 at, [p];
    ld.f32 x, [at]; mul.f32 x, x, x; add.f32 x, x, 1.0; st.f32 [at], x; ret; }' >>kernels.ptx
PTX_FILE=kernels.ptx PTXAS_OPTIONS='--compile-only --fmad false -maxrregcount=48' image kernels.fatbin ptx:75:$version:lz4

# native 'FLAG...' STEP...: the driver gets the bytes that ptxas makes with those flags, and then again from the cache.
native() {
    $PTXAS -arch=sm_80 $1 -o native.cubin kernels.ptx
    for _ in first second; do
        rm -f loaded.cubin
        strict $M.0 $M.0 STRICT_GPUS=80 STRICT_KEEPS=loaded.cubin CUDA_HOME=$CACHE/ptxas-$R HOME=$PWD CUDASHIM_LOG=info \
            $K/loads-$M "${@:2}" 2>&1 | grep -Eo 'compiled by.*|^module.*'
        cmp native.cubin loaded.cubin
    done
}
compiled='compiled by ptxas
module*: 0
compiled by ptxas in an earlier load
module*: 0'
expect native '' module=kernels.ptx <<<$compiled
mv native.cubin default.cubin
expect native '--fmad false -maxrregcount=48' module=kernels.fatbin <<<$compiled
expect cmp -s default.cubin native.cubin <<<'exit: 1'
expect native '--fmad false -maxrregcount=40' module-ex=kernels.fatbin <<<$compiled
expect native -O1 option=7:1 module-ex=kernels.ptx <<<$compiled

sed -i 's/mul.f32/mul.f33/; $a // newer instruction' kernels.ptx
expect strict $M.0 $M.0 STRICT_QUIET=1 CUDA_HOME=$CACHE/ptxas-$R $K/loads-$M module-file=kernels.ptx <<END
module-file: 222
stderr: cudashim: kernels.ptx has PTX $version, * and ptxas says: Unknown modifier '.f33'. Install a driver for CUDA $R
END
