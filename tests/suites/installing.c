/* make install, and the ways to build against it. */
#include "harness.h"

#define OUTSIDE "source $ROOT/tests/support/outside.sh; "
#define STARTED "started, and found * device(s)\n"

TEST(pkg_config_serves_a_moved_tree)
{
    expect(OUTSIDE "installed; for name in cudashim cudashim11; do "
                   "cc $DEMO $(PKG_CONFIG_PATH=$PREFIX/lib64/pkgconfig pkg-config --cflags --libs "
                   "$name) -include cudashim.h; "
                   "LD_LIBRARY_PATH=$PREFIX/lib64:$OLD_RUNTIME ./a.out; done; "
                   "LD_LIBRARY_PATH=$OLD_RUNTIME $PREFIX/bin/cudashim run -- $T/demo; "
                   "grep -c \"cudashim $VERSION\" $PREFIX/share/man/man1/cudashim.1",
           STARTED STARTED STARTED "1\n", "");
}

#define CMAKE "cmake -S $ROOT/tests/consumer -B b -Dcudashim_DIR=$PREFIX/lib64/cmake/cudashim "

TEST(cmake_serves_a_moved_tree)
{
    expect(
        OUTSIDE "installed; " CMAKE "-DCUDASHIM_CUDA_MAJOR=11 >log; cmake --build b >log; "
                "for kind in shared static; do LD_LIBRARY_PATH=$OLD_RUNTIME CUDASHIM_LOG=info "
                "b/$kind 2>&1 | "
                "grep -e started -e 'runtime is'; done; ! " CMAKE "-DCUDASHIM_CUDA_MAJOR=10 >log",
        "*cuda-11.0*\n" STARTED "*cuda-11.0*\n" STARTED, "**cudashim has CUDA 11 12 13, not 10**");
}

/* With no runtime, the launch ends in an error that the program reads. */
#define LAUNCHES_AS_12(program)                                                                    \
    "readelf -dV " program                                                                         \
    " | grep -oE 'libcuda[a-z]*\\.so[.0-9]*|CUDASHIM_RT..' | sort -u | xargs; "                    \
    "run CUDASHIM_LOG=quiet LD_LIBRARY_PATH=$PREFIX/lib64 " program
#define AS_12 "CUDASHIM_RT12 libcudashim.so.1\nskipped: cudaErrorNotSupported\n"
#define NVCC "$CACHE/nvcc-12/bin/nvcc -ccbin g++ -arch=sm_75 "
#define KERNELS " $ROOT/tests/gpu/launches.cu "

TEST(nvcc_output_links_in_every_documented_way)
{
    expect(OUTSIDE "installed; export LC_ALL=C; " NVCC "-cudart none" KERNELS
                   "-L$PREFIX/lib64 -lcudashim12; " LAUNCHES_AS_12("./a.out"),
           AS_12, "");
    expect(OUTSIDE NVCC
           "-c" KERNELS
           "; g++ launches.o -L$PREFIX/lib64 -lcudashim12; export LC_ALL=C; " LAUNCHES_AS_12(
               "./a.out"),
           AS_12, "");
    expect(OUTSIDE NVCC
           "-dc" KERNELS "; " NVCC "-dlink launches.o -o device.o; export LC_ALL=C; "
           "g++ launches.o device.o -L$PREFIX/lib64 -lcudashim12; " LAUNCHES_AS_12("./a.out"),
           AS_12, "");
    expect(OUTSIDE CMAKE "-DWITH_NVCC=ON -DCMAKE_CUDA_COMPILER=$CACHE/nvcc-12/bin/nvcc "
                         "-DCMAKE_CUDA_HOST_COMPILER=g++ "
                         "-DCMAKE_CUDA_ARCHITECTURES=75 >log; cmake --build b >log; export "
                         "LC_ALL=C; " LAUNCHES_AS_12("b/launches"),
           AS_12, "");
}

TEST(two_builds_give_the_same_bytes_and_uninstall_leaves_nothing)
{
    expect(OUTSIDE "for name in one other; do unpack $name; make -s -j${#name} -C $name install "
                   "\"DESTDIR=$PWD/$name root\"; done; "
                   "diff -r --no-dereference 'one root' 'other root'; make -s -C one uninstall "
                   "\"DESTDIR=$PWD/one root\"; "
                   "find 'one root' ! -type d -o -name '*cudashim*'",
           "", "");
}

TEST(without_libelf_or_a_toolkit_the_library_still_builds)
{
    expect(
        OUTSIDE
        "unpack s; make -s -j4 -C s LIBELF=-lnothing CUDA_MAJOR=0; cat s/build/lib/libcudashim.so; "
        "cmp s/build/include/cudashim.h $B/include/cudashim.h",
        "Left out build/bin/cudashim: it needs libelf *\nINPUT(cudashim/link/0.so)\n", "");
}

TEST_EACH(a_linker_builds_it_right_or_fails_with_a_message, LINKERS)
{
    USE_WORD(LINKERS, LINKER);
    expect(
        OUTSIDE
        "unpack s; library=$PWD/s/build/lib/libcudashim.so.1; "
        "if make -s -j4 -C s CFLAGS=-O0 LDFLAGS=-fuse-ld=$LINKER build/lib/libcudashim.so.1 2>log; "
        "then "
        "run LD_LIBRARY_PATH=$FAKE/driver-13.2:$FAKE/runtime-12.9:$FAKE/runtime-13.2 "
        "LD_PRELOAD=$library "
        "FAKE_TRACE=0 $T/nvidia-12 plugin=$T/nvidia-13.so cudaFree end cudaFree dlsym cudaFree | "
        "grep -o '^runtime ..' | xargs | grep -qx 'runtime 13 runtime 12 runtime 12'; "
        "else grep -q 'link with GNU ld' log; [ ! -e $library ]; [ $LINKER != bfd ]; fi",
        "", "");
}
