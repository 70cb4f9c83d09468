# on_11_0 ...: where cudaGraphUpload is a stub, and the real cudaFree fails with 1.
on_11_0() {
    on 11.0 11.0 CUDASHIM_LOG=quiet FAKE_FAIL=cudaFree:1 "$@"
}
