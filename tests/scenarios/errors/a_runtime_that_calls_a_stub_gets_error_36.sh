# NVIDIA's runtime returns 36 where the driver lacks a function, and programs test for that. It gets
# that far only on a GPU, so this runtime stands in for it. -O0 keeps it from jumping to the stub.
cat >runtime.c <<'FILE'
int cuGraphUpload(void);
int cudaGetLastError(void) { return 0; }
int cudaGraphUpload(void) { return cuGraphUpload(); }
FILE
$LINK -O0 -shared -fPIC -o libcudart.so.11.0 runtime.c -Wl,-soname,libcudart.so.11.0,--default-symver

# The program's own call to the same stub gets "not found", and the one warning.
expect on 11.0 none CUDASHIM_RUNTIME=$PWD $T/linked-11 cudaGraphUpload <<<'cudaGraphUpload: 36'
expect on 11.0 none CUDASHIM_RUNTIME=$PWD $T/linked-11 cuGraphUpload cudaGraphUpload <<END
cuGraphUpload: 500
cudaGraphUpload: 36
stderr: cudashim: cuGraphUpload needs a CUDA 11.1 driver, *
END
