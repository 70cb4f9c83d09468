# each: CMAKE in oldest system newest
# The toolkit has no link stub of the driver. CMake treats one apart when it lies in "stubs".
driver=()
if [[ $CMAKE != oldest ]]; then
    install -D $CACHE/link-stub-12.0/lib/libcuda.so.1 stubs/libcuda.so
    driver=("-DCUDA_cuda_driver_LIBRARY=$PWD/stubs/libcuda.so")
fi
LDFLAGS=-Wl,--no-as-needed cmake_build $CONSUMER/whole build "${driver[@]}" \
    -DCMAKE_PROJECT_INCLUDE=$B/lib/cmake/cudashim/inject.cmake

for name in through-shared through-archive own-cuda names paths; do
    starts_on_the_oldest build/bin/$name
    finds_its_toolkit build/bin/$name
done
for file in build/bin/* build/kernels/* build/library/libshared.so; do
    expect cuda_needs $file <<<libcudashim.so.1
done
for name in default shared-runtime separable; do
    expect keep 'runtime is' merged run CUDASHIM_LOG=info build/kernels/$name <<<"*$TOOLKIT/*"
done
expect cuda_needs build/no-cuda
