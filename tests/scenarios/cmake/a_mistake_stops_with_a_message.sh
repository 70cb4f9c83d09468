configure() {
    mkdir -p $1/kernels
    printf '%s\n' 'cmake_minimum_required(VERSION 3.16)' 'project(mistake C CXX)' "${@:2}" >$1/CMakeLists.txt
    printf '%s\n' 'find_package(CUDAToolkit)' "add_library(late $CONSUMER/late.c)" >$1/kernels/CMakeLists.txt
    cmake -S $1 -B $1/build -DCMAKE_PREFIX_PATH=$B 2>&1 >/dev/null | paste -s | tr -s ' \t' ' '
}

expect configure late 'add_subdirectory(kernels)' 'find_package(cudashim)' 'cudashim_replace_cuda()' <<END
*cudashim_replace_cuda() came too late for */kernels. Call it before add_subdirectory().*
exit: 1
END

expect configure private 'find_package(cudashim)' 'add_subdirectory(kernels)' \
    'target_link_libraries(late PRIVATE cudashim::cudashim)' <<END
*NVIDIA's runtime can win over cudashim in the users of late. Link cudashim as PUBLIC there*
END

export CUDACXX=$CACHE/nvcc-13.5/bin/nvcc
expect configure mixed 'find_package(cudashim)' 'enable_language(CUDA)' <<END
*cudashim links CUDA 12, but the CUDA compiler is from 13. Enable the CUDA language before*
exit: 1
END
