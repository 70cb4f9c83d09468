# each: TOOL in 0 1 2 3 4
tools=("$CACHE/ptxas-11.8" "$CACHE/ptxas-12.0" "$CACHE/nvcc-12" "$CACHE/nvcc-13" "$CACHE/ptxas-13.5")
ptxas=${tools[TOOL]}/bin/ptxas
release=$($ptxas --version | sed -n 's/.*release \([0-9.]*\),.*/\1/p')
$ptxas --help | grep -o "'sm_[0-9]*'" | tr -d "'" | sort -uV >taken
user program cuInit $FAKE/driver-12.0/libcuda.so.1

# From Turing on, a driver runs just the GPUs that the ptxas of its release takes.
for gpu in {75..130}; do
    if checked --driver $release --arch $gpu program >output; then echo sm_$gpu; fi
done >run
expect cat run < <(awk -F_ '$2 >= 75' taken)

"$PYTHON" $ROOT/tests/kernels/make_image.py old.cubin cubin:75
expect keep 'build for' checked --driver 13.5 --arch 88,107 old.cubin <<END
* sm_88 (CUDA 13.0 or later) and sm_107 (CUDA 13.4 or later), *
exit: 1
END
