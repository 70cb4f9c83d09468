enter_venv linking uv
bin/uv venv -q --python bin/python linked
bin/uv pip install -q --cache-dir cache --link-mode symlink --python linked $DIST/cudashim-$VERSION-*manylinux_2_17*.whl
site=$(echo $PWD/linked/lib/*/site-packages)
mkdir -p $site/nvidia/cuda_runtime/lib && cp $FAKE/runtime-12.4/$SONAME_12 $site/nvidia/cuda_runtime/lib
ln -s ../linked/bin/cudashim bin/cudashim

for command in linked/bin/cudashim bin/cudashim 'linked/bin/python -m cudashim'; do
    expect keep PRELOAD run $command env <<<"export LD_PRELOAD=*:$site/cudashim/lib/cudashim/preload/*"
    expect keep $SONAME_12 run $command info <<<"*$site/*nvidia/cuda_runtime/lib/$SONAME_12*"
    expect run $command run -- $T/nvidia-12 library=12 <<<"12040 $site/*"
done
expect run linked/bin/python -c 'import cudashim; cudashim.activate(); print(cudashim.get_library_dir())' <<<$site/cudashim/lib
