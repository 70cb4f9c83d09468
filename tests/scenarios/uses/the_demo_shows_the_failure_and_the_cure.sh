expect $ROOT/tests/demo/demo.sh $B $FAKE/runtime-11.0 fake <<END
**the tests' fake**
**undefined symbol: cudaMallocAsync**
**started**
END
