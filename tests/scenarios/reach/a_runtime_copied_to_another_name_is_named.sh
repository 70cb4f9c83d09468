mkdir copied
cp $FAKE/runtime-12.0/$SONAME_12 copied/$SONAME_11
expect under LD_LIBRARY_PATH=$HERE/copied:$FAKE/driver-12.0 $T/nvidia-11 cudaFree <<END
cudaFree: 801
stderr: cudashim: cudaFree *$HERE/copied/$SONAME_11 is a runtime of another major version*
END
