/* Set-gid is enough for secure mode. It takes root, or a user with a second group. */
#include "harness.h"

TEST(a_privileged_program_ignores_the_variables)
{
    expect("cp $T/linked-12 probe; group=$( (id -G | tr ' ' '\\n'; echo 1) | grep -vx $(id -g) | "
           "head -1); "
           "ask() { env CUDASHIM_DRIVER=$FAKE/driver-11.0 CUDA_HOME=$PWD CUDASHIM_LOG=info ./probe "
           "library=0 2>&1 | grep -c -e fake -e cudashim: || true; }; "
           "[ $(ask) -gt 0 ]; chgrp $group probe; chmod g+s probe; ask",
           "0\n", "");
}
