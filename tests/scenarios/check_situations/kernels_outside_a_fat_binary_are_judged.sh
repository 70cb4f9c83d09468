image() {
    "$PYTHON" "$ROOT/tests/kernels/make_image.py" "$@"
}
# kinds ARGUMENT...: of the causes, and of the doubts with a question mark.
kinds() {
    checked --json "$@" >report || (($? == 1))
    words '[each["kind"] for each in j["causes"]] + [each["kind"] + "?" for each in j["doubts"]] or ["none"]'
}
image kernel.ptx ptx:80:9.5
expect kinds --driver 13.0 --arch 90 kernel.ptx <<<newer-ptx
expect kinds --driver 13.5 --arch 90 kernel.ptx <<<none
expect kinds --driver 13.5 --arch 75 kernel.ptx <<<no-code

program holder "const char *ptx = \"$(sed 's/$/\\n/' kernel.ptx | tr -d '\n\0').visible .entry k() { ret; }\";
    int main() { return cuModuleLoadData(0L, ptx); }" $FAKE/driver-13.0/libcuda.so.1
expect kinds --driver 13.0 --arch 90 holder <<<newer-ptx
expect kinds --driver 13.5 --arch 90 holder <<<none

program app/loader 'int main() { return cuModuleLoad(0L, "kernels.fatbin"); }' $FAKE/driver-13.0/libcuda.so.1
image app/kernels.fatbin ptx:90:9.5:large
expect kinds --driver 13.5 --arch 90 app <<<none
expect kinds --driver 13.0 --arch 90 app <<<'newer-ptx*'

# A file for another GPU is no fault where one beside it serves this GPU.
image app/hopper.ptx ptx:90:9.0
rm app/kernels.fatbin
expect kinds --driver 13.0 --arch 80 app <<<'no-code*'
image app/ampere.ptx ptx:80:9.0
expect kinds --driver 13.0 --arch 80 app <<<none

# Jetson Orin is reported to refuse the machine code for sm_80, which sm_86 takes.
image beside.fatbin cubin:80:large ptx:80:9.5:large
image alone.fatbin cubin:80:large
image own.fatbin cubin:87:large ptx:80:9.5:large
expect kinds --driver 13.0 --arch 86 beside.fatbin <<<none
expect kinds --driver 13.0 --arch 87 beside.fatbin <<<'newer-ptx?'
expect json report 'j["doubts"][0]["text"]' <<<'* That is so if a Jetson refuses *'
expect kinds --driver 13.5 --arch 87 beside.fatbin <<<none
expect kinds --driver 13.0 --arch 87 alone.fatbin <<<'no-code?'
expect kinds --driver 13.0 --arch 87 own.fatbin <<<none

# A driver loads no machine code from a later major, even where no runtime of that major is used.
image later.cubin cubin:80:newer
image later.fatbin cubin:80:newer:large
image both.fatbin cubin:80:large ptx:80:9.5:large
for file in later.cubin later.fatbin both.fatbin; do
    expect kinds --driver 13.0 --arch 80 $file <<<none
    expect kinds --driver 12.9 --arch 80 $file <<<driver-major
done
expect json report 'j["causes"][0]["text"]' <<<'both.fatbin has machine code from CUDA 13, *'

# offloading FILE: a program in which Clang's OpenMP has put that image.
offloading() {
    { printf '\x10\xff\x10\xad%-60s' nvptx64-nvidia-cuda && cat $1; } >section
    user plain ''
    objcopy --add-section .llvm.offloading=section plain openmp
}
offloading later.cubin
expect kinds --driver 13.0 --arch 80 openmp <<<none
expect kinds --driver 13.0 --arch 90 openmp <<<no-code
printf 'BC\xc0\xde%60s' '' >kernels.bc
offloading kernels.bc
expect kinds --driver 13.0 --arch 90 openmp <<<'unread-code?'
