# calls FILE FUNCTION: the source file defines the function of its own name, which calls that one.
calls() {
    mkdir -p {sources,objects}/${1%/*}
    echo "int $2(void); int ${1##*/}(void) { return $2(); }" >sources/$1.c
    cc -c -o objects/$1.o sources/$1.c
}
check_layers() {
    LC_ALL=C $ROOT/scripts/check-layers.sh sources objects
}

calls base/low getpid
calls find/high low
echo '#include "base/low.h"' >sources/find/high.h
expect check_layers

calls serve/higher getpid
calls base/low higher
expect check_layers <<END
stderr: base/low uses higher, of the later layer serve
exit: 1
END

calls base/other low
calls base/low other
expect check_layers <<END
stderr: tsort: *loop**
exit: 1
END

calls base/low getpid
echo '#include "find/high.h"' >sources/base/low.h
expect check_layers <<END
stderr: base/low.h uses find/high.h, of the later layer find
exit: 1
END
rm sources/base/low.h

calls cli/machine/drivers low
calls cli/run/plan drivers
calls cli/check/report plan
expect check_layers <<END
stderr: cli/check/report uses plan, of the separate layer cli/run
exit: 1
END

calls cli/check/report drivers
echo 'struct note {' | tee -a sources/find/high.h >sources/base/low.h
expect check_layers <<END
stderr: two types are named note
exit: 1
END
