/* symbols.list, and the tools that read and extend it. */
#include "harness.h"

#include <stdlib.h>

static const struct {
    const char *edit, *problem;
} faults[] = {
    {"s/driver/drivr/", "the library is driver or runtime, not 'drivr'"},
    {"s/11.0/eleven/", "'eleven' is not a release such as 11.2"},
    {"s/11.0/14.0/", "no major line declares 14"},
    {"s/$/ fast/", "'fast' is not an attribute of a driver function"},
    {"s/cuInit/cu-Init/", "'cu-Init' is not a CUDA function name"},
    {"s/cuInit/cuArrayCreate/", "cuArrayCreate is already on line N"},
    {"s/cuInit/cuAbc/", "cuAbc is out of order"},
};

#define COPY_PROJECT                                                                               \
    "cp -r $ROOT/{Makefile,symbols.list,shim,include,scripts,docs} .; unset MAKEFLAGS; "

TEST_LOOP(a_bad_line_fails_the_build_and_is_named, sizeof faults / sizeof *faults)
{
    setenv("EDIT", faults[_i].edit, 1);
    setenv("PROBLEM", faults[_i].problem, 1);
    expect(COPY_PROJECT "sed -i \"/^cuInit /$EDIT\" symbols.list; ! make -s 2>log; "
                        "head -1 log | sed \"s/:$(grep -n '^cuInit ' $ROOT/symbols.list | cut -d: "
                        "-f1):/:LINE:/; s/line [0-9]*$/line N/\"",
           "symbols.list:LINE: $PROBLEM\n", "");
}

TEST(line_ends_do_not_matter)
{
    expect(COPY_PROJECT "sed -i 's/$/\\r/' symbols.list; make -s build/gen/lists.h; "
                        "cmp build/gen/lists.h $B/gen/lists.h",
           "", "");
}

#define SYMBOLS "$PYTHON $ROOT/scripts/symbols.py "

TEST(check_names_what_differs)
{
    expect("grep -v '^cudaFuncGetName ' $ROOT/symbols.list | sed '/^cudaStreamGetDevice "
           "/s/12.8/12.2/' >list; "
           "status " SYMBOLS "check list $CACHE/cuda-12.4/",
           "*: CUDA 12.4 runtime, *\n  not in the list: cudaFuncGetName\n"
           "  not exported: cudaStreamGetDevice\nexit 1\n",
           "");
    expect("status " SYMBOLS "check $ROOT/symbols.list $PWD", "exit 2\n",
           "*no libcuda or libcudart in *\n");
}

TEST(add_restores_a_release)
{
    expect("awk '$3 != \"13.2\"' $ROOT/symbols.list >list; " SYMBOLS
           "add list $CACHE/cuda-13.2 $CACHE/driver-13.2 >log; "
           "facts() { awk '/^_*cu/ { print $1, $2, $3, ($4 ~ /lookup=/ ? $4 : \"\") }' $1; }; "
           "diff <(facts list) <(facts $ROOT/symbols.list); grep -c . log",
           "2*\n", "");
}

TEST(the_coverage_page_is_current)
{
    expect("cd $ROOT; $PYTHON -B scripts/coverage.py symbols.list tests/gpu/compared.sh | diff "
           "docs/coverage.md -",
           "", "");
}
