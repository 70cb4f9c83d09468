/* cudashim check. */
#include "harness.h"

#define CHECK " $B/bin/cudashim check "
/* library FILE CALLS FLAGS...: a shared library that calls those functions. */
#define LIBRARY                                                                                    \
    "library() { mkdir -p \"$(dirname \"$1\")\"; for f in $2 getpid; do echo \"int $f(); int "     \
    "use_$f(void) { return $f(); }\"; done | "                                                     \
    "$LINK -shared -fPIC -o \"$1\" -x c - -x none -Wl,--no-as-needed \"${@:3}\"; }; "              \
    "R11=$FAKE/runtime-11.8/libcudart.so.11.0; "

TEST(an_old_runtime_is_named_with_the_remedies_in_order)
{
    expect(
        "status run LD_LIBRARY_PATH=$FAKE/driver-12.0:$FAKE/runtime-11.0:$FAKE/runtime-11.4" CHECK
        "$T/demo",
        "LIBRARY     NEEDS  HAS    FROM\n"
        "driver      11.2   12.0   $T/fake/driver-12.0/libcuda.so.1\n"
        "11 runtime  11.2   11.0   $T/fake/runtime-11.0/libcudart.so.11.0\n\n"
        "FUNCTION  * LIBRARY     SINCE  WITHOUT SHIM    WITH SHIM  USED BY\n"
        "cudaMallocAsync * 11 runtime  11.2   missing         bridged    $T/demo\n\n"
        "CUDA functions used: 2, of which 1 are not there without the shim. *\n\n"
        "What to do, best first:\n"
        " 1. Use the CUDA 11.4 runtime that is installed, but hidden by an older one: "
        "LD_PRELOAD=$T/fake/runtime-11.4/libcudart.so.11.0\n"
        " 2. Use the shim. It serves every function that is missing: cudashim run -- PROGRAM\nexit "
        "1\n",
        "");
}

TEST(supposed_releases_need_not_be_installed)
{
    expect("status run" CHECK "--driver 11.0 --runtime=11.0 $T/demo | tail -4",
           " 1. Upgrade to an NVIDIA driver for CUDA 11.2 or later.\n"
           " 2. Upgrade to the CUDA 11.2 runtime, or a later 11.x.\n"
           " 3. Use the shim. *: cudashim run --fallback emulate -- PROGRAM\nexit 1\n",
           "");
    expect("for pair in 11.2,11.2 none,11.8 11.1,11.8 12.0,12.0 12.0,None; do status run" CHECK
           "$T/demo --driver ${pair%,*} --runtime ${pair#*,} | tail -1; done | xargs",
           "exit 0 exit 0 exit 1 exit 1 exit 1\n", "");
    expect("status run" CHECK "--driver 11.8 --runtime 12.9 $T/uses/vtkm-12-nvidia | tail -2",
           " 2. The shim cannot make a CUDA 12 runtime work on a CUDA 11 driver.\nexit 1\n", "");
}

TEST(json_has_the_floor_and_the_file_that_sets_it)
{
    expect(
        LIBRARY "library lib/inner.so 'cudaGraphUpload cudaFree' $R11; "
                "library outer.so '' -Llib -l:inner.so -Wl,-rpath,'$ORIGIN/lib'; on 11.8 11.8" CHECK
                "--json outer.so >out; "
                "json out 'j[\"ok\"]' 'j[\"libraries\"][1][\"needs\"]' 'j[\"functions\"][0]' "
                "'len(j[\"functions\"])'",
        "True 11.1 {'library': 'runtime', 'major': 11, 'name': 'cudaGraphUpload', 'since': '11.1', "
        "'sets_floor': True, 'without_shim': 'present', 'route': 'forwarded', 'files': "
        "['./lib/inner.so']} 2\n",
        "");
}

/* ldd is the loader itself. */
TEST(dependencies_are_found_as_the_loader_finds_them)
{
    expect(LIBRARY "library lib/inner.so cudaFree $R11; for tags in disable enable; do for path in "
                   "'' $FAKE/runtime-11.2; do "
                   "library outer.so '' -Llib -l:inner.so "
                   "-Wl,--$tags-new-dtags,-rpath,'${ORIGIN}/lib':$FAKE/runtime-11.4; "
                   "run LD_LIBRARY_PATH=$path" CHECK "--json $PWD/outer.so >out || true; "
                   "json out 'j[\"libraries\"][1][\"path\"] or \"not\"' | diff - "
                   "<(LD_LIBRARY_PATH=$path ldd ./outer.so | "
                   "awk '/libcudart/ { print $3 }'); json out 'j[\"libraries\"][1][\"version\"]'; "
                   "done; done | xargs",
           "11.4 11.4 None 11.2\n", "");
}

TEST(what_the_shim_cannot_cover_is_said)
{
    expect(
        LIBRARY
        "library libcublas.so.12 ''; library user.so cuInit -L. -l:libcublas.so.12; rm libcublas*; "
        "status on 13.2 none" CHECK "user.so",
        "**Missing: libcublas.so.12, needed by user.so\n"
        "Note: user.so calls the driver, but was never linked to it.\n"
        "**Install libcublas.so.12, or add its directory to LD_LIBRARY_PATH: the shim does not "
        "cover it.\nexit 1\n",
        "");
    expect(LIBRARY ""
                   "echo 'const char *text = \"cudaErrorInsufficientDriver\";' >text.c; "
                   "library static.so 'shm_open mkfifo dlvsym' text.c -w; library other.so "
                   "'shm_open mkfifo dlvsym' -w; "
                   "run" CHECK "static.so other.so",
           "No CUDA function is imported. *\nNote: static.so links cudart statically: *\n", "");
    expect("status run LD_LIBRARY_PATH=$CACHE/link-stub-13.0/lib" CHECK "$T/uses/iree-12-nvidia",
           "**is the toolkit's link stub, not a driver: calls to it return 34.\n**exit 1\n", "");
}

TEST(a_function_from_a_later_cuda_is_reported)
{
    expect(LIBRARY
           "library new.so 'cuFutureCall cudaDeviceReset' $FAKE/driver-11.0/libcuda.so.1 $R11; "
           "status on 13.2 11.8" CHECK "new.so",
           "**cuFutureCall * driver * ? * missing * unknown *\n**newer than this shim**exit 1\n",
           "");
}

TEST(a_runtime_is_known_under_the_name_that_a_wheel_gives_it)
{
    expect(
        LIBRARY
        "name=libcudart-1a2b.so.11.1.74; cp $FAKE/runtime-11.1/*.0 $name; "
        "library user.so cudaMallocAsync $R11 -Wl,-rpath,'$ORIGIN'; "
        "$PATCHELF --replace-needed libcudart.so.11.0 $name user.so; status on 13.2 none" CHECK
        "user.so",
        "**11 runtime  11.2   11.1   ./libcudart-1a2b.so.11.1.74\n**missing * bridged **exit 1\n",
        "");
}

TEST(another_major_is_noted_and_the_shim_leaves_it_alone)
{
    expect(
        "echo 'int cudaFree(void) { return 42; }' | $LINK -shared -x c - -o libcudart.so.10.2 "
        "-Wl,-soname,libcudart.so.10.2,--default-symver; echo 'int cudaFree(void); int main(void) "
        "{ return cudaFree(); }' | $LINK -x c - -x none libcudart.so.10.2 -Wl,-rpath,$PWD; "
        "run" CHECK "a.out | tail -1; status run $B/bin/cudashim run ./a.out",
        "Note: a.out needs a runtime of a major that the shim does not cover*\nexit 42\n", "");
}

TEST(a_directory_may_hold_anything)
{
    expect(LIBRARY
           "library d/a.so cudaFree $R11; library d/b.so '' -Ld -l:a.so -Wl,-rpath,'$ORIGIN'; "
           "library d/c.so cudaFree $R11 -Ld -l:b.so -Wl,-rpath,'$ORIGIN'; mv d/c.so d/a.so; "
           "echo text >d/text; : >d/empty; mkfifo d/fifo; ln -s . d/self; ln -s loop d/loop; ln -s "
           "gone d/dangling; "
           "ln -s a.so d/alias; cp $T/12/probe.o d; on 13.2 11.8" CHECK "--json d// >out; "
           "json out 'j[\"functions\"][0][\"files\"]' 'j[\"errors\"]'",
           "['d/a.so'] []\n", "");
}

TEST(a_damaged_file_is_named_and_the_others_are_checked)
{
    expect("mkdir d; cp $T/demo d/good; for size in 4 63 200 3000; do head -c $size $T/demo "
           ">d/cut$size; done; "
           "echo >text; status on 13.2 11.0" CHECK
           "d text absent '' | grep -E 'cudaMallocAsync|^exit'",
           "cudaMallocAsync * d/good\nexit 2\n",
           "cudashim: d/cut200 is a truncated or damaged ELF file\ncudashim: d/cut3000 is a *\n"
           "cudashim: d/cut4 is a *\ncudashim: d/cut63 is a *\ncudashim: text is not an ELF file\n"
           "cudashim: absent cannot be read: No such file or directory\ncudashim:  cannot be read: "
           "*\n");
}

TEST(section_headers_are_not_needed)
{
    expect("cp $T/demo bare; wipe() { head -c $2 /dev/zero | dd of=bare bs=1 seek=$1 conv=notrunc "
           "status=none; }; "
           "wipe 40 8; wipe 60 4; status on 13.2 11.0" CHECK "bare",
           "**cudaMallocAsync * missing **exit 1\n", "");
}

TEST(any_name_stays_text)
{
    expect(
        "name=$'a\"\\\\\\n\\e\\xff\\xc2\\x9b\\xc3\\xa9'; cp $T/demo \"$name\"; on 13.2 11.2" CHECK
        "\"$name\" | grep ^cudaMalloc; "
        "on 13.2 11.2" CHECK
        "--json \"$name\" >out; json out 'ascii(j[\"functions\"][0][\"files\"][0])'",
        "* a\"\\\\x0a\\x1b\\xff\\xc2\\x9b\xc3\xa9\n'a\"\\\\\\n\\x1b\\\\xff\\\\xc2\\\\x9b\\xe9'\n",
        "");
}

TEST(a_name_past_the_limit_is_refused)
{
    expect(LIBRARY "library long.so '' -Wl,-soname,$(printf x%.0s {1..5000}); status run" CHECK
                   "long.so",
           "exit 2\n",
           "cudashim: long.so has a library or function name of more than 4096 bytes\n");
}

/* Seeded: the same 40 choices of driver, runtime and fallback each time. */
TEST(the_api_the_command_and_the_call_agree_on_every_route)
{
    expect(
        "RANDOM=1; read -ra all <<<$RELEASES; ways=(stub bridge emulate); for round in {1..40}; do "
        "driver=${all[RANDOM % ${#all[@]}]} runtime=${all[RANDOM % ${#all[@]}]}; "
        "((round % 10)) || driver=none; ((round % 3)) || driver=11.$((round % 2)); "
        "source $ROOT/tests/support/routes_agree.sh $driver $runtime ${ways[RANDOM % 3]}; done | "
        "sort -u",
        "bridged\nemulated\nforwarded\nstub\n", "");
}
