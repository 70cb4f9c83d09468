is_fine "$PY -c 'import torch, torchvision, functorch'" -m torch -m torchvision -m functorch
check_with $CUDASHIM
is_fine "$PY -c 'import torch'" $SITE
expect test "$(checked $SITE | fold | wc -l)" -le 24
for gpu in 70 80 86 89 90; do
    expect checked --driver 12.0 --arch $gpu $SITE <<<'It can run **'
done
expect checked --driver 12.8 --arch 120 $SITE <<END
It cannot run *
  - torch/lib/libtorch_cuda.so has no code for sm_120, *
**
exit: 1
END
