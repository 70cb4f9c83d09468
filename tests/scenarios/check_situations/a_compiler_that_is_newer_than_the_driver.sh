# nvrtc RELEASE and jitlink RELEASE: libraries that are dated as the real ones are.
nvrtc() {
    library lib/libnvrtc.so.12 "const char *comment = \"// Cuda compilation tools, release $1, V$1.1\";
        int nvrtcGetPTX() {} int nvrtcGetCUBIN() {}"
}
jitlink() {
    library lib/libnvJitLink.so.12 "int __nvJitLinkCreate_12_0() {} int __nvJitLinkCreate_${1/./_}() {}"
}
machine LD_LIBRARY_PATH=$FAKE/driver-12.4:$HERE/lib
nvrtc 12.4
jitlink 12.4
user only_ptx 'nvrtcGetPTX cuModuleLoadData' lib/libnvrtc.so.12 $FAKE/driver-12.4/libcuda.so.1
user either 'nvrtcGetPTX nvrtcGetCUBIN cuModuleLoadData' lib/libnvrtc.so.12 $FAKE/driver-12.4/libcuda.so.1
user linking 'nvrtcGetPTX __nvJitLinkCreate_12_0' lib/lib{nvrtc,nvJitLink}.so.12
is_fine true only_ptx either linking

nvrtc 12.8
expect checked only_ptx <<END
It cannot run here as it is, but it can under the shim.
  - only_ptx compiles kernels with NVRTC 12.8 (*/lib/libnvrtc.so.12), which writes PTX 8.7, * error 222, *
**
      $CUDASHIM run -- ./only_ptx
**
Needs driver 12.8 *
exit: 1
END
# Nothing shows that these give the driver PTX.
is_fine true either linking
is_fine true --driver 570 only_ptx either

expect keep '^(NVRTC|nvJitLink)' on_machine $CUDASHIM info <<END
NVRTC * 12.8 *lib/libnvrtc.so.12*
nvJitLink * 12.4 *lib/libnvJitLink.so.12*
END
on_machine $CUDASHIM info --json >report
expect words '(each["version"] for each in j["compilers"])' <<<'12.8 12.4'
