# As a wheel installs it, beside NVIDIA's.
mkdir -p site/cudashim
cp -rL $B/bin $B/lib site/cudashim
rm -r site/cudashim/lib/cudashim/runtime-*
runtime site/nvidia/cuda_runtime/lib 12.4
driver machine 12.0
export CUDASHIM=$HERE/site/cudashim/bin/cudashim

for option in --fallback=bridge --no-preload; do
    for program in "$T/nvidia-12" "$T/host $T/nvidia-12.so"; do
        expect under LD_LIBRARY_PATH=$HERE/machine $option $program cudaRuntimeGetVersion,@ cuInit <<END
cudaRuntimeGetVersion: 0 12040
cuInit: 0
END
    done
done
