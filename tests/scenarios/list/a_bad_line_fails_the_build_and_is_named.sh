copy_project
line=$(grep -n '^cuInit ' symbols.list | cut -d: -f1)

# refuses EDIT PROBLEM: after that sed command on the line of cuInit.
refuses() {
    sed "$line$1" $ROOT/symbols.list >symbols.list
    expect make -s <<END
stderr: symbols.list:$line: $2
stderr: **
exit: 2
END
}
refuses s/driver/drivr/ "the library is driver or runtime, not 'drivr'"
refuses s/11.0/eleven/ "'eleven' is not a release such as 11.2"
refuses s/11.0/99.0/ 'no major line declares 99'
refuses 's/(/fast (/' "'fast' is not an attribute of a driver function"
refuses s/cuInit/cu-Init/ "'cu-Init' is not a CUDA function name"
refuses s/cuInit/cuArrayCreate/ 'cuArrayCreate is already on line *'
refuses s/cuInit/cuAbc/ 'cuAbc is out of order'
refuses 's/(.*//' 'cuInit has code of its own, so it needs its parameters'
refuses 's/(/wrap=nothing (/' 'no group line declares nothing'
