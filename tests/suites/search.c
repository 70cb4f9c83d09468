/* Which real library is chosen, and when. */
#include "harness.h"

#include <stdlib.h>

TEST(a_variable_takes_files_and_directories_as_people_type_them)
{
    expect("mkdir -p root/lib64; cp $FAKE/driver-12.4/libcuda.so.1 root/lib64; d=$PWD/root; "
           "for value in $d/lib64/libcuda.so.1 $d/lib64 $d $d// \" $d \" $d$'\\r' ::$d: ./root; do "
           "on 13.2 none \"CUDASHIM_DRIVER=$value\" $T/linked-12 library=0; done | cut -c1-5 | "
           "uniq -c",
           "*8 12040\n", "");
}

TEST(an_empty_variable_is_unset)
{
    expect("on 13.2 none 'CUDASHIM_DRIVER= : ' $T/linked-12 library=0", "13020 *\n", "");
}

TEST(one_variable_serves_several_majors)
{
    expect("run CUDASHIM_RUNTIME=$FAKE/runtime-11.2:$FAKE/runtime-12.4/libcudart.so.12 "
           "$T/linked-12 library=12 library=11",
           "12040 *\n11020 *\n", "");
}

static const struct {
    const char *make, *cause;
} bad_files[] = {
    {"true", "does not exist"},
    {"echo 'INPUT(libcudart.so.12)' >bad", "is not an ELF library"},
    {": >bad", "is an empty file"},
    {"head -c 5000 $good >bad", "is a truncated or damaged ELF file"},
    {"cp $good bad; printf '\\x15' | dd of=bad bs=1 seek=18 conv=notrunc status=none",
     "is built for another architecture"},
    {"cp $FAKE/runtime-11.8/libcudart.so.11.0 bad",
     "is a runtime of another major version, and the CUDA 12 runtime is needed"},
    {"cp $SHIM bad", "is the shim itself"},
    {"cp $B/lib/cudashim/runtime-12/libcudart.so.12 bad", "is one of the shim's stand-ins"},
    {"cp $T/sandbox.so bad", "is not a CUDA runtime"},
    {"mkfifo bad", "is not a regular file"},
    {"ln -s bad bad", "is a loop of symbolic links"},
    {"sed 's/libc\\.so\\.6/libx.so.6/' $good >bad",
     "cannot be loaded: libx.so.6: cannot open shared object file: No such file or directory"},
};

TEST_LOOP(a_bad_path_gives_one_line_and_no_library, sizeof bad_files / sizeof *bad_files)
{
    setenv("MAKE_BAD", bad_files[_i].make, 1);
    setenv("CAUSE", bad_files[_i].cause, 1);
    expect("good=$FAKE/runtime-12.9/libcudart.so.12; eval \"$MAKE_BAD\"; "
           "on 13.2 12.9 CUDASHIM_RUNTIME=$PWD/bad $T/linked-12 cudaGetDeviceCount,@",
           "cudaGetDeviceCount: 100 0\n", "cudashim: CUDASHIM_RUNTIME: $PWD/bad $CAUSE\n");
}

TEST(a_path_stays_text_in_a_message)
{
    expect("run CUDASHIM_DRIVER=$'/%s%n\\e[2J' $T/linked-12 cuInit", "cuInit: 100\n",
           "cudashim: CUDASHIM_DRIVER: /%s%n\\x1b[2J does not exist\n");
}

TEST(a_huge_variable_is_refused)
{
    expect("run CUDASHIM_DRIVER=$(printf '/x:%.0s' {1..35000}) $T/linked-12 cuInit",
           "cuInit: 100\n", "cudashim: CUDASHIM_DRIVER is longer than 16384 bytes\n");
}

TEST(nothing_is_loaded_from_the_working_directory)
{
    expect("cp $FAKE/driver-13.2/libcuda.so.1 $FAKE/runtime-12.9/libcudart.so.12 .; mkdir lib; "
           "cp libcudart.so.12 lib; run LD_LIBRARY_PATH=:.:./: CONDA_PREFIX= CUDA_HOME=. "
           "$T/linked-12 loaded",
           "", "");
    expect("run CUDASHIM_DRIVER=libcuda.so.1 $T/linked-12 loaded", "", "* is a bare name; *\n");
}

TEST(a_copy_that_is_loaded_wins_under_any_name)
{
    expect("cp $FAKE/runtime-12.1/libcudart.so.12 libcudart-41118559.so.12; "
           "on 13.2 12.9 CUDASHIM_LOAD=lazy $T/linked-12 dlopen=$PWD/libcudart-41118559.so.12 "
           "library=12",
           "12010 $PWD/libcudart-41118559.so.12\n", "");
}

#define PLUGIN_WITH(tag)                                                                           \
    "mkdir -p own; cp $FAKE/runtime-12.2/libcudart.so.12 own; $LINK -shared -o plugin.so "         \
    "$T/12/probe.o -L$B/lib -lcudashim12 -ldl -Wl,-rpath,'$ORIGIN/own':$B/lib," tag "; "

TEST(run_paths_rank_as_they_do_for_the_loader)
{
    expect(PLUGIN_WITH("--disable-new-dtags") "on none 12.9 $T/host ./plugin.so library=12",
           "12020 *\n", "");
    expect(PLUGIN_WITH("--enable-new-dtags") "on none 12.9 $T/host ./plugin.so library=12; "
                                             "run $T/host ./plugin.so library=12",
           "12090 *\n12020 *\n", "");
}

/* conda gives every library one. */
TEST(the_run_path_of_the_shim_itself_is_not_the_programs)
{
    expect("cp $SHIM copy.so; $PATCHELF --force-rpath --set-rpath $FAKE/runtime-12.1 copy.so; "
           "on none 12.9 LD_PRELOAD=$PWD/copy.so $T/linked-12 library=12",
           "12090 *\n", "");
}

TEST(the_usual_homes_come_last)
{
    expect("mkdir -p a/lib b/lib64; cp $FAKE/runtime-12.1/*.12 a/lib; cp $FAKE/runtime-12.2/*.12 "
           "b/lib64; "
           "on none 12.9 CONDA_PREFIX=$PWD/a $T/linked-12 library=12; "
           "run CONDA_PREFIX=$PWD/a CUDA_HOME=$PWD/b $T/linked-12 library=12; "
           "run CUDA_PATH=$PWD/b/ $T/linked-12 library=12; "
           "cp $SHIM a/lib; run LD_PRELOAD=$PWD/a/lib/libcudashim.so.1 $T/linked-12 library=12",
           "12090 *\n12010 *\n12020 *\n12010 *\n", "");
}

TEST(a_linked_program_opens_its_libraries_at_start)
{
    expect("on 13.2 12.9 $T/linked-12 loaded", "*/libcuda.so.1\n*/libcudart.so.12\n", "");
    expect("on 13.2 12.9 CUDASHIM_LOAD=lazy $T/linked-12 loaded cuInit loaded",
           "cuInit: 0\n*/libcuda.so.1\n", "");
}

TEST(a_preload_opens_nothing_unless_it_is_eager)
{
    expect("on 13.2 12.9 LD_PRELOAD=$SHIM CUDASHIM_LOG=info $T/host $T/static-12.so loaded", "",
           "");
    expect("on 13.2 12.9 LD_PRELOAD=$SHIM CUDASHIM_LOAD=eager CUDASHIM_LOG=info $T/host", "",
           "cudashim: the CUDA driver is */libcuda.so.1 (LD_LIBRARY_PATH)\n");
}

TEST(a_plugin_waits_for_its_first_call_and_opens_the_driver_before_it)
{
    expect("on 13.2 12.9 $T/host $T/linked-12.so loaded cudaFree loaded",
           "cudaFree: 0\n*/libcudart.so.12\n*/libcuda.so.1\n", "");
}
