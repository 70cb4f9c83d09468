/* Link names, stand-ins and the archives. */
#include "harness.h"

#define LINK_CALL(name, library)                                                                   \
    "echo 'int " name "(void); int main(void) { return " name "(); }' >main.c; "                   \
    "$LINK -o main main.c -L$B/lib -Wl,-rpath,$B/lib " library

TEST_EACH(every_linker_takes_the_link_names, LINKERS)
{
    USE_WORD(LINKERS, LINKER);
    expect(LINK_CALL("cudaDeviceReset",
                     "-lcudashim12 -fuse-ld=$LINKER; ") "on 13.2 12.4 FAKE_TRACE=0 ./main; readelf "
                                                        "-d main | grep -o 'libcuda.*]'",
           "runtime 12.4: cudaDeviceReset()\nlibcudashim.so.1]\n", "");
}

/* The slots are filled by a relocation that nothing refers to. */
TEST_EACH(every_linker_takes_the_archive, LINKERS)
{
    USE_WORD(LINKERS, LINKER);
    expect("for form in -pie -no-pie; do " LINK_CALL(
               "cudaDeviceReset",
               "-l:libcudashim12.a -ldl -lpthread -fPIE $form "
               "-fuse-ld=$LINKER -Wl,--gc-sections,-z,lazy; ") "on 13.2 12.4 FAKE_TRACE=0 ./main; "
                                                               "done",
           "runtime 12.4: cudaDeviceReset()\nruntime 12.4: cudaDeviceReset()\n", "");
}

TEST(with_no_major_a_runtime_call_fails_to_link)
{
    expect(LINK_CALL("cuCtxSynchronize", "$B/lib/cudashim/link/0.so; on 13.2 none ./main"), "", "");
    expect("! { " LINK_CALL("cudaDeviceReset", "$B/lib/cudashim/link/0.so; }"), "",
           "**undefined*cudaDeviceReset**");
}

TEST(a_link_name_satisfies_a_library_that_needs_the_runtime)
{
    expect("echo 'void probe(char **); int main(int n, char **v) { probe(v + (n > 0)); }' >main.c; "
           "$LINK -o main main.c $T/nvidia-12.so -L$B/lib -Wl,-rpath,$B/lib,--no-as-needed "
           "-lcudashim12 "
           "-Wl,-rpath-link,$FAKE/driver-11.0:$FAKE/runtime-12.0; on 12.0 12.0 ./main cudaFree",
           "cudaFree: 0\n", "");
}

#define STAND_INS "LD_LIBRARY_PATH=$B/lib/cudashim/driver:$B/lib/cudashim/runtime-$M"

TEST_EACH(stand_ins_start_a_program_with_no_cuda, MAJORS)
{
    USE_WORD(MAJORS, M);
    expect("run " STAND_INS " $T/nvidia-$M cuInit cudaGetDeviceCount,@ dlopen=libcuda.so cuInit",
           "cuInit: 100\ncudaGetDeviceCount: 100 0\ncuInit: 100\n", "");
    expect("diff <(exports $B/lib/cudashim/runtime-$M/$SONAME) <(names $M); "
           "diff <(exports $B/lib/cudashim/driver/libcuda.so.1) <(names driver); "
           "ls $B/lib/cudashim/runtime-$M | wc -l; readlink $B/lib/cudashim/runtime-$M/*",
           "1\n../stand-in/$M.so\n", "");
}

TEST(dlsym_on_a_stand_in_keeps_its_major)
{
    expect("s=$B/lib/cudashim; run CUDASHIM_RUNTIME=$FAKE/runtime-12.4:$FAKE/runtime-13.1 "
           "FAKE_TRACE=0 "
           "$T/host $T/static-11.so dlopen=$s/runtime-12/libcudart.so.12 cudaFree "
           "dlopen=$s/runtime-13/libcudart.so.13 cudaFree | grep runtime",
           "runtime 12.4: cudaFree()\nruntime 13.1: cudaFree()\n", "");
}

TEST(a_stand_in_and_another_tool_do_not_recurse)
{
    expect("run LD_LIBRARY_PATH=$B/lib/cudashim/driver:$FAKE/driver-13.2:$FAKE/runtime-12.0 "
           "LD_PRELOAD=$SHIM:$T/interposer.so $T/nvidia-12 cuInit",
           "tool: cuInit\ncuInit: 0\n", "");
}

TEST(an_embedding_module_exports_and_needs_nothing_of_cuda)
{
    expect("exports $T/plugin-static.so | grep -v '^_[a-z]'; readelf -d $T/plugin-static.so | grep "
           "-ci cuda || true",
           "work\n0\n", "");
}

TEST(embedded_copies_keep_their_own_last_error_beside_a_preload)
{
    expect("cp $T/static-11.so second.so; on 11.0 11.0 LD_PRELOAD=$SHIM CUDASHIM_LOG=quiet "
           "$T/nvidia-11 "
           "plugin=$T/static-11.so cudaGraphUpload plugin=$PWD/second.so cudaGetLastError end "
           "cudaGetLastError end cudaGetLastError | cut -d' ' -f2 | xargs",
           "801 0 801 0\n", "");
}
