compat 575.57.08 535,575
compat 595.45.04 535,595
# gpu NAME MAJOR: a driver with one such device.
gpu() {
    library machine/libcuda.so.1 "int cuInit(int flags) { return 0; }
int cuDriverGetVersion(int *version) { *version = 12020; return 0; }
int cuDeviceGetCount(int *count) { *count = 1; return 0; }
int cuDeviceGetName(char *name) { strcpy(name, \"$1\"); return 0; }
int cuDeviceGetAttribute(int *value, int which) { *value = which == 75 ? $2 : 0; return 0; }" \
        $FAKE/driver-12.0/libcuda.so.1
}
gpu 'NVIDIA GeForce RTX 3090' 8
expect fetch LD_LIBRARY_PATH=$HERE/machine --yes compat <<END
No forward-compatibility driver: NVIDIA GeForce RTX 3090 cannot use one: *
exit: 1
END
expect downloads

gpu 'NVIDIA A100' 8
expect keep ' MB' fetch LD_LIBRARY_PATH=$HERE/machine --dry-run compat <<<'  compat-595.45.04 *'
gpu 'Tesla V100' 7
expect keep ' MB' fetch LD_LIBRARY_PATH=$HERE/machine --dry-run compat <<<'  compat-575.57.08 *'
