# The releases that PyTorch 2.6 pins. Their files must stay as they are.
enter_venv extras nvidia-cuda-runtime-cu12==12.4.127 nvidia-nvjitlink-cu12==12.4.127
site=$(echo lib/*/site-packages)
find $site/nvidia* -type f ! -name '*.pyc' -exec sha256sum {} + >pinned

wheel=$(echo $DIST/cudashim-$VERSION-*manylinux_2_17*.whl)
bin/pip install -q "${wheel}[runtimes,jit]"
expect sha256sum --quiet -c pinned
expect test -e $site/nvidia/cu13/lib/libnvJitLink.so.13

# Release 0.3.0 told its users to store nvJitLink this way.
bin/pip install -q -U --target home/.local/share/cudashim nvidia-nvjitlink-cu12 'nvidia-nvjitlink==13.*'
expect sha256sum --quiet -c pinned
expect keep '^nvJitLink' run HOME=$PWD/home $CUDASHIM info <<END
**/.local/share/cudashim/nvidia/nvjitlink/lib/libnvJitLink.so.12**/.local/share/cudashim/nvidia/cu13/lib/libnvJitLink.so.13*
END

# NVIDIA's own code cures "cannot open", where the machine has no runtime of the program's major.
cure() {
    expect run LD_LIBRARY_PATH=$FAKE/driver-$LATEST $T/nvidia-$1 <<END
stderr: *libcudart.so.$1*
exit: 127
END
    expect run LD_LIBRARY_PATH=$FAKE/driver-$LATEST bin/cudashim run -- $T/nvidia-$1 library=$1 <<END
$2 */site-packages/nvidia/*/lib/libcudart.so.$1*
END
}
cure 12 12040
cure 13 '13*'
bin/pip install -q "${wheel}[runtime11]"
cure 11 11080
