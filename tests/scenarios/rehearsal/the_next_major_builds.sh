major=$((${LATEST%.*} + 1))
follow_recipe $major.0
expect grep "^cudaInvented " project/tests/abi/record.txt <<END
cudaInvented *libcudart.so.$major*
END
echo 'int cudaInvented(void); int main(void) { return cudaInvented() != 34; }' >program.c
cc -o program program.c -Lproject/build/lib -lcudashim$major
expect run LD_LIBRARY_PATH=$PWD/project/build/lib:$PWD/toolkit/lib ./program
