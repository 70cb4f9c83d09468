sed '/^cudaFuncGetName /d; /^cudaStreamGetDevice /s/12.8/12.2/' $ROOT/symbols.list >list
expect symbols check list $CACHE/cuda-12.4/ <<END
*: CUDA 12.4 runtime, *
  not in the list: cudaFuncGetName
  not exported: cudaStreamGetDevice
exit: 1
END
expect symbols check $ROOT/symbols.list $PWD <<END
stderr: *no libcuda or libcudart in *
exit: 2
END
