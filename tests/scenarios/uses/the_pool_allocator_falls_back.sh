# The fakes compute nothing, so the program ends by finding its result wrong.
allocators_on_driver() {
    on $1 11.0 FAKE_TRACE=0 $T/uses/rmm-11 >calls || true
    grep -owE 'cudaMalloc|cuMemAllocAsync' calls | uniq
}
expect allocators_on_driver 11.0 <<<cudaMalloc
expect allocators_on_driver 11.2 <<<cuMemAllocAsync
