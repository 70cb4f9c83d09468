# each: M in $MAJORS
# shellcheck disable=SC2034
SONAMES_11='cudart.so.11.0 cublas.so.11 cublasLt.so.11 cufft.so.10 cupti.so.11.7 cupti.so.11.8 cusolver.so.11
    cusparse.so.11 nppc.so.11 nvjpeg.so.11 nvrtc.so.11.2 nvrtc-builtins.so.11.8 nvToolsExt.so.1 cudnn.so.8
    cutensor.so.1 nccl.so.2 curand.so.10'
SONAMES_12='cudart.so.12 cublas.so.12 cufft.so.11 cufile.so.0 cupti.so.12 curand.so.10 cusolver.so.11 cusparse.so.12
    cusparseLt.so.0 nppig.so.12 nvfatbin.so.12 nvJitLink.so.12 nvjpeg.so.12 nvrtc.so.12 nvToolsExt.so.1 cudnn.so.8
    cudnn.so.9 cutensor.so.1 cutensor.so.2 nccl.so.2 nvshmem_host.so.3'
SONAMES_13='cudart.so.13 cublas.so.13 cufft.so.12 cufile.so.0 cupti.so.13 curand.so.10 cusolver.so.12 cusparse.so.12
    cusparseLt.so.0 nppc.so.13 nvfatbin.so.13 nvJitLink.so.13 nvjpeg.so.13 nvrtc.so.13 cudnn.so.9 cutensor.so.2
    nccl.so.2 nvshmem_host.so.3'
# No wheel has these.
UNPACKAGED_11='nvrtc.so.11.1 cusolver.so.10 cupti.so.11.2 cufile.so.0 cusparseLt.so.0 cudnn.so.7'

# pip_line NAME: for a program of this major that needs the library, on a machine with none.
check_with $CUDASHIM
machine SANDBOX_HIDES_ALL=yes
library major/$SONAME ''
pip_line() {
    library absent/lib$1 ''
    user program '' absent/lib$1 major/$SONAME $([[ $1 == cudart* ]] || echo -Wl,-rpath,$HERE/major)
    checked --json program >report || true
    json report '"".join(command for command in j["commands"] if command and "pip install" in command)'
}
declare -n sonames=SONAMES_$M unpackaged=UNPACKAGED_$M
for name in $sonames; do
    line=$(pip_line $name)
    [[ $line =~ cuda-libraries\ \'?([^\ \']+).*cuda-libraries/([^:\"]+) ]] || fail "no pip line for $name: $line"
    echo "${BASH_REMATCH[1]} ${BASH_REMATCH[2]}/lib$name"
done >wanted
# Outside the sandbox, for pip needs its settings.
expect $PY $ROOT/tests/check/wheel_has.py wanted
for name in $unpackaged; do
    expect pip_line $name <<<''
done
