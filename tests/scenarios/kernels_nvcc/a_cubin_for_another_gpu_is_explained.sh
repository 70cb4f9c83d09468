# CUDA 13 moved the architecture within the ELF header.
$CACHE/nvcc-12/bin/nvcc -ccbin g++ -arch=sm_80 -cubin -o older.cubin $ROOT/tests/kernels/answer.cu
for file in older.cubin $NEW/sm80.cubin; do
    expect loads STRICT_QUIET=1 STRICT_GPUS=80 module=$file <<<'module: 0'
    expect loads STRICT_QUIET=1 module-file=$file <<END
module-file: 209
stderr: cudashim: $file has no code for this GPU, which is sm_90; it has sm_80. *
END
done
