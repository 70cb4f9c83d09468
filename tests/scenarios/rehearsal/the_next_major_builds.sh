major=$((${LATEST%.*} + 1))
follow_recipe $major.0
expect grep "^cudaRehearsed " project/tests/abi/record.txt <<END
cudaRehearsed *libcudart.so.$major*
END
echo 'int cudaRehearsed(void); int main(void) { return cudaRehearsed() != 34; }' >program.c
cc -o program program.c -Lproject/build/lib -lcudashim$major
expect run LD_LIBRARY_PATH=$PWD/project/build/lib:$PWD/toolkit/lib ./program
