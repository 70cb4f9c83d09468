for stem in cudart cublas cublasLt nvblas cufft cufile cupti curand cusolver cusparse cusparseLt nppig nvfatbin \
    nvJitLink nvjpeg nvrtc nvToolsExt cudnn_ops cutensor nccl nvshmem_host nvvm nvinfer custatevec; do
    for number in 0 1 2 3 4 7 8 9 10 11 12 13 14; do echo lib$stem.so.$number; done
done >names
user program ''
$PATCHELF $(sed 's/^/--add-needed /' names) program
machine SANDBOX_HIDES_ALL=yes
checked --json program >report || true
json report '"\n".join(sorted(j["commands"][0].split(" && ")[0].split()[2:]))' >advised

expect env PYTHONPATH=$ROOT/shim/python $PYTHON -B -c '
from cudashim.install import InstallError, catalogue
for name in sorted(open("names").read().split()):
    try:
        print(catalogue.library_wheels(name, 12) and name)
    except InstallError:
        pass' <advised
