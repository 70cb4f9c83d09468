/* The conda packages and the wheel in $DIST, installed as a user would. */
#include "harness.h"

#define OUTSIDE "source $ROOT/tests/support/outside.sh; "
#define STARTED "started, and found * device(s)\n"
#define CREATE                                                                                     \
    "create() { $CACHE/conda-tools/bin/micromamba create -y --ssl-verify "                         \
    "/etc/ssl/certs/ca-certificates.crt -r $CACHE/mamba -p $OUTSIDE/$1 "                           \
    "--override-channels "                                                                         \
    "-c $DIST/conda -c conda-forge \"${@:2}\" >log 2>&1 || cat log; }; "

TEST(one_downstream_package_runs_in_three_environments)
{
    expect(
        OUTSIDE CREATE
        "for cuda in 11.0 11.8 ''; do create env$cuda pool-allocator cudashim "
        "${cuda:+cudatoolkit=$cuda}; "
        "prefix=$OUTSIDE/env$cuda; run CUDASHIM_LOG=info $prefix/bin/pool-allocator 2>&1 | grep -e "
        "skipped -e '11 runtime '; "
        "cat $prefix/lib/libcudashim.so; done; env LD_LIBRARY_PATH=$OLD_RUNTIME "
        "$prefix/bin/cudashim run -- $T/demo; "
        "ls $prefix/lib | grep -E '^libcuda(rt)?\\.' || true; rm -r $OUTSIDE/env*",
        "*runtime is */env11.0/*\nskipped: *\nINPUT(cudashim/link/11.so)\n"
        "*runtime is */env11.8/*\nskipped: *\nINPUT(cudashim/link/11.so)\n"
        "*no CUDA 11 runtime was found*\nskipped: "
        "cudaErrorNoDevice\nINPUT(cudashim/link/0.so)\n" STARTED,
        "");
}

TEST(the_plain_link_name_follows_the_environment)
{
    expect(OUTSIDE CREATE
           "create twelve cudashim cuda-cudart=12.0; cat $OUTSIDE/twelve/lib/libcudashim.so",
           "INPUT(cudashim/link/12.so)\n", "");
}

#define VENV(package)                                                                              \
    OUTSIDE "python3 -m venv $OUTSIDE/$CASE; cd $OUTSIDE/$CASE; bin/pip install -q " package "; "

TEST(the_wheel_gives_the_command_and_the_module)
{
    expect(
        "CASE=wheel; " VENV("$DIST/cudashim-$VERSION-*manylinux_2_17*.whl "
                            "nvidia-cuda-runtime-cu12==12.1.105") "LD_LIBRARY_PATH=$OLD_RUNTIME "
                                                                  "bin/cudashim run -- $T/demo; "
                                                                  "bin/cudashim run -- "
                                                                  "$T/nvidia-12 library=12; "
                                                                  "bin/cudashim info | grep '^12'; "
                                                                  "bin/cudashim run grep SigIgn "
                                                                  "/proc/self/status | diff - "
                                                                  "<(grep SigIgn "
                                                                  "/proc/self/status); "
                                                                  "cc $DEMO -include cudashim.h "
                                                                  "$(bin/python -c 'import "
                                                                  "cudashim as c; "
                                                                  "print(\"-I\" + c.get_include(), "
                                                                  "\"-L\" + c.get_library_dir())') "
                                                                  "-lcudashim11",
        STARTED "12010 */nvidia/cuda_runtime/lib/libcudart.so.12\n12 runtime  12.1 */nvidia/*\n",
        "");
    expect("cd $OUTSIDE/wheel; export LD_LIBRARY_PATH=$FAKE/driver-13.2:$FAKE/runtime-12.0; "
           "load=\"import ctypes; ctypes.CDLL('$T/nvidia-12.so')\"; activate='import cudashim; "
           "cudashim.activate()'; "
           "! bin/python -c \"$load\"; bin/python -c \"$activate; $load; $activate\"; "
           "! bin/python -c \"import ctypes; ctypes.CDLL('libcudart.so.12'); $activate\"",
           "",
           "**undefined symbol: cuda**RuntimeError: cudashim.activate() came too late: "
           "*/libcudart.so.12 is *\n");
}

TEST(pip_installs_from_a_git_url)
{
    expect(
        OUTSIDE
        "unpack source; git -C source init -q; git -C source add -A; url=git+file://$PWD/source; "
        "git -C source -c user.name=test -c user.email= commit -qm source; CASE=git; " VENV(
            "$url") "rm -rf ${url#*//}; LD_LIBRARY_PATH=$OLD_RUNTIME bin/cudashim run -- $T/demo",
        STARTED, "");
}
