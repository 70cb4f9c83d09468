NVRTC=$CACHE/nvrtc-$NEW_NVCC_RELEASE/lib
machine LD_LIBRARY_PATH=$NVRTC:$JITLINK:$CACHE/nvcc-$NEW_NVCC_RELEASE/lib
on_machine $CUDASHIM info --json >report
expect words '(each["name"] + ":" + each["version"] for each in j["compilers"])' <<END
NVRTC:$NEW_NVCC_RELEASE NVVM:$NEW_NVCC_RELEASE nvJitLink:$NEW_NVCC_RELEASE
END

user compiler nvrtcGetPTX $NVRTC/libnvrtc.so.13
expect causes --driver 13.0 compiler <<<'newer-compiler:NVRTC False'
is_fine ./compiler --driver $NEW_NVCC_RELEASE compiler
