for spelling in 535 535.104.05 ' 535.54 ' 12.2; do
    expect run $CUDASHIM check --driver "$spelling" --runtime 11.8 $T/demo <<<'It can run with driver 12.2 and **'
done
expect run $CUDASHIM check --driver 610.43.02 --runtime 11.8 $T/demo <<<'It can run with driver 13.3 and **'

expect run PATH=$T $CUDASHIM check --driver 12.2 --runtime 11.8 demo <<<'It can run **'
echo 'import torch' >train.py
expect run $CUDASHIM check train.py <<END
stderr: cudashim: train.py *-m *why -- python3 train.py*
exit: 2
END

# The shim's own files are not the user's concern.
mkdir -p bundle/{bin,lib}
cp -r $B/lib/cudashim $B/lib/libcudashim.so.1 bundle/lib
cp $CUDASHIM $T/demo bundle/bin
expect keep 'cudashim/|stand-in' run $CUDASHIM check -v --driver 12.2 --runtime 11.8 bundle
