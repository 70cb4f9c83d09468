/* Every bridge that symbols.list declares as a twin, over the fakes. */
#include "harness.h"

#define TWINS                                                                                      \
    "twins() { sed -En \"s/^(\\w+) +runtime +[0-9.,]*$M\\.[1-9].*twin=(\\w+)\\/([0-9]).*/\\1 \\2 " \
    "\\3/p\" "                                                                                     \
    "$ROOT/symbols.list; }; "

TEST_EACH(a_twin_gets_exactly_its_arguments, MAJORS)
{
    USE_WORD(MAJORS, M);
    expect(TWINS
           "on 13.2 $M.0 FAKE_TRACE=9 $T/linked-$M $(twins | sed 's/ .*/,@,2,3,4,5,6,7,8,9/') | "
           "sed -n 's/^driver 13.2: \\(.*\\)([0-9]*/\\1(1/p' | diff - <(twins | awk '{ printf "
           "\"%s(1\", $2; "
           "for (i = 2; i <= 9; i++) printf \" %d\", i <= $3 ? i : 0; print \")\" }'); [ $(twins | "
           "wc -l) -gt 10 ]",
           "", "");
}

TEST_EACH(a_failed_twin_sets_the_last_error, MAJORS)
{
    USE_WORD(MAJORS, M);
    expect(TWINS
           "twins | while read -r name twin _; do on 13.2 $M.0 FAKE_FAIL=$twin:400 $T/linked-$M "
           "$name cudaGetLastError; done | cut -d' ' -f2 | sort -u",
           "400\n", "");
}

TEST(a_bridge_with_no_twin_in_the_driver_is_a_stub)
{
    expect("on 11.1 11.0 $T/linked-11 route=cudaGraphUpload route=cudaMallocAsync",
           "bridged\nstub\n", "");
}

TEST(at_least_120_late_functions_are_bridged)
{
    expect("for M in $MAJORS; do on 13.2 $M.0 $T/linked-$M $(LC_ALL=C comm -13 <(names $M $M.0) "
           "<(names $M) | "
           "grep -v _pt | sed s/^/route=/); done | sort | uniq -c",
           "*126 bridged\n*13 stub\n", "");
}
