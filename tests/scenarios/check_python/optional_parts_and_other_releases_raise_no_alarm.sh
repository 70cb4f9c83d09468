framework host 12.4
library libcudnn.so.7 'int cudnnCreate() {}'
library libcublas.so.12 'int cublasCreate_v2() {}'
extension $SITE/host/cudnn.abi3.so cudnnCreate libcudnn.so.7
for release in 11.8 12.1 12.4 12.8 13.0; do
    user $SITE/kit/libkit_cuda${release/./}.so cudaFree $(real_runtime $release)
done
echo 'import ctypes, host; ctypes.CDLL(__path__[0] + "/libkit_cuda124.so")' >$SITE/kit/__init__.py
is_fine "$(importing kit)" $SITE
expect keep 'optional|fits' checked $SITE <<END
Note: kit/libkit_cuda124.so is the build that fits here; 4 other files for CUDA 11.8 to 13.0 are left out.
Note: host/cudnn.abi3.so looks optional, and cannot be loaded without libcudnn.so.7.
END

# What is named, what the package imports, and what needs the toolkit are not optional.
is_broken missing-library libcudnn "$(importing host.cudnn)" -m host.cudnn
echo 'from . import cudnn' >>$SITE/host/__init__.py
is_broken missing-library libcudnn "$(importing host)" -m host
rm $SITE/host/cudnn.abi3.so
framework host 12.4
extension $SITE/host/cublas.abi3.so cublasCreate_v2 libcublas.so.12
is_doubted missing-library libcublas "$(importing host.cublas)" -m host
