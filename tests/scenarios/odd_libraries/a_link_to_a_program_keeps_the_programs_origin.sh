mkdir -p real/lib bin
cp $FAKE/runtime-12.4/libcudart.so.12 real/lib
echo 'int cudaFree(void *); int main(void) { return cudaFree(0); }' >program.c
$LINK -o real/program program.c real/lib/libcudart.so.12 -Wl,-rpath,'$ORIGIN/lib'
ln -s ../real/program bin/program

expect on $LATEST none bin/program
expect keep '^12 runtime' on $LATEST none $CUDASHIM check -v bin/program <<END
*12.4 *real/lib/libcudart.so.12
END
