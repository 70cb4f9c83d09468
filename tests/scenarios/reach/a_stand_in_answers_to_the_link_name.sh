runtime hidden 12.4
for option in --log=warn --no-preload; do
    expect under CUDASHIM_RUNTIME=$HERE/hidden FAKE_TRACE=0 --stand-in 11 --stand-in 12 $option $OPENER \
        open=libcudart.so sym=cudaFree call=0 <<END
cudaFree: */stand-in/12.so
runtime 12.4: cudaFree()
status 0
END
done

runtime real 13.0
ln -s $SONAME_13 real/libcudart.so
expect under LD_LIBRARY_PATH=$HERE/real --stand-in 12 $OPENER open=libcudart.so sym=cudaFree <<END
cudaFree: $HERE/real/$SONAME_13
stderr: cudashim: --stand-in 12: the program can also open $HERE/real/$SONAME_13, and cuDNN's front end *
END
expect under LD_LIBRARY_PATH=$HERE/real --stand-in 13 /bin/true
