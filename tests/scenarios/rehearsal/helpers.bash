# shellcheck source=tests/scenarios/new_release/helpers.bash
source $ROOT/tests/scenarios/new_release/helpers.bash

# section TITLE: that part of the manual.
section() {
    sed -n "/^## $1/,/^## /p" $ROOT/docs/architecture.md
}

# step TARGET: runs the line of the manual's recipe that names that target, on the invented toolkit.
step() {
    local line
    line=$(section 'Adding a CUDA release' | grep -E "^make( \S+)* $1( |$)")
    line=${line%%#*}
    make -s -j"$(nproc)" -C project $(sed "s/^make//; s|CUDA=.*|CUDA=$PWD/toolkit|" <<<"$line")
}

# follow_recipe RELEASE: up to its tests.
follow_recipe() {
    copy_project
    # Not the names of the suite new_release, which the copy runs in its turn.
    invent_toolkit $1 Rehearsed cuDeviceGetPCIBusId
    expect step check-symbols <<END
**
  not in the list: cuRehearsed
**
stderr: make: *
exit: 2
END
    expect step add-release <<END
**
added cudaRehearsed $1
**
END
    expect step check-symbols <<END
*: CUDA $1 *, as listed
*: CUDA $1 *, as listed
END
    expect step docs/coverage.md
    expect step abi-record
    expect grep -cvxFf <(cut -d' ' -f1 project/tests/abi/record.txt) <(cut -d' ' -f1 $ROOT/tests/abi/record.txt) <<END
0
exit: 1
END
}
