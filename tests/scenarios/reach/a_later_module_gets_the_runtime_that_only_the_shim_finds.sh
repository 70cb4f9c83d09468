runtime toolkit/lib64 12.4
runtime conda/lib 11.8
runtime own 12.9
runtime other 13.0
openable() {
    for soname in $SONAME_11 $SONAME_12; do
        if under "$@" $OPENER open=$soname >/dev/null; then echo $soname; fi
    done
}

expect under CUDA_HOME=$HERE/toolkit $T/host $T/nvidia-12.so library=12 <<END
12040 $HERE/toolkit/lib64/$SONAME_12
END
# A module's own run path still wins.
cp $T/nvidia-12.so module.so
$PATCHELF --set-rpath '$ORIGIN/own' module.so
expect under CUDA_HOME=$HERE/toolkit $T/host ./module.so library=12 <<<"12090 */own/$SONAME_12"

# Never a second major, unless CUDASHIM_RUNTIME asks for it.
expect openable CUDA_HOME=$HERE/toolkit CONDA_PREFIX=$HERE/conda <<<$SONAME_11
expect openable CUDA_HOME=$HERE/toolkit LD_LIBRARY_PATH=$HERE/other
expect openable CUDASHIM_RUNTIME=$HERE/toolkit:$HERE/conda LD_LIBRARY_PATH=$HERE/other <<END
$SONAME_11
$SONAME_12
END

# NVIDIA's wheels count, though only their users' run paths lead to them.
wheel=venv/lib/python3.12/site-packages/nvidia
runtime $wheel/cu13/lib 13.0
mkdir venv/bin
ln -s $OPENER venv/bin/python
expect under CUDA_HOME=$HERE/toolkit venv/bin/python open=$SONAME_12 <<END
cannot open $SONAME_12
exit: 1
END
expect under CUDA_HOME=$HERE/toolkit VIRTUAL_ENV=$HERE/venv venv/bin/python open=$SONAME_13 sym=cudaFree <<END
cudaFree: $HERE/$wheel/cu13/lib/$SONAME_13
END
