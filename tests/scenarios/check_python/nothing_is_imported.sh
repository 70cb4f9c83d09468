mkdir -p $SITE/loud/inner
echo 'open("imported", "w")' | tee $SITE/loud/__init__.py >$SITE/loud/inner/__init__.py
extension $SITE/loud/inner/deep.abi3.so cudaFree $(real_runtime 12.4) -Wl,-rpath,$CACHE/cuda-12.4/lib
expect checked -m loud.inner.deep <<<'It starts here**runtime 12.4.'
expect test ! -e imported

for name in absent loud.absent 'a b' ../loud; do
    expect checked -m "$name" <<END
stderr: cudashim: $PY finds no file of a module named '$name'
exit: 2
END
done
expect checked -m <<END
stderr: cudashim: -m needs a value
exit: 2
END
expect $PY -m cudashim --version <<<"cudashim $VERSION"

# The rest of a distribution, and a requirement that is named after it, belong to the module.
mkdir $SITE/{front,front-1.dist-info,front_cuda12_plugin-1.dist-info}
touch $SITE/front/__init__.py
printf 'Name: front\nRequires-Dist: front-cuda12-plugin; extra == "cuda"\n' >$SITE/front-1.dist-info/METADATA
echo front/__init__.py,, >$SITE/front-1.dist-info/RECORD
echo 'Name: front-cuda12-plugin' >$SITE/front_cuda12_plugin-1.dist-info/METADATA
echo loud/__init__.py,, >$SITE/front_cuda12_plugin-1.dist-info/RECORD
expect checked -m front <<<'It starts here**runtime 12.4.'
