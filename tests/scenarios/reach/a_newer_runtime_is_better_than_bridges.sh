runtime old 12.0
runtime toolkit/lib64 12.8
setup=(LD_LIBRARY_PATH="$HERE/old" CUDA_HOME="$HERE/toolkit")
code='int main(void) { int release; cudaRuntimeGetVersion(&release); printf("%d\n", release); }'
program modest "$code" toolkit/lib64/$SONAME_12
program demanding "void cudaGraphAddNode(void), *used = cudaGraphAddNode; $code" \
    toolkit/lib64/$SONAME_12 -Wl,--disable-new-dtags,-rpath,$HERE/old

expect under "${setup[@]}" ./modest <<<12000
expect under "${setup[@]}" ./demanding <<END
12080
stderr: cudashim: $HERE/old/$SONAME_12 lacks functions that the program needs; using $HERE/toolkit/*
END
expect under "${setup[@]}" CUDASHIM_RUNTIME=$HERE/old:$HERE/toolkit ./demanding <<<12000
