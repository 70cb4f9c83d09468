# has FUNCTION ROUTE AVAILABLE
has() {
    expect on 11.1 11.0 CUDASHIM_FALLBACK=emulate $T/linked-11 route=$1 available=$1 <<END
$2
$3
END
}
has cudaFree forwarded 1
has cudaGraphUpload bridged 1
has cudaMallocAsync emulated 1
has cuTensorMapEncodeTiled stub 0
has printf unknown 0

# The probe passes NULL for an empty name.
expect on 11.1 11.0 CUDASHIM_FALLBACK=emulate $T/linked-11 available= <<<0
