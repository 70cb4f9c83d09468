/* Races, odd moments and faults. ROUNDS says how many processes run each race. */
#include "harness.h"

#include <stdlib.h>

static const char *const scenarios[] = {"threads",     "fork",   "dlopen",    "outliving",
                                        "constructor", "atexit", "destructor"};

TEST_LOOP(first_calls_work_and_warn_once, sizeof scenarios / sizeof *scenarios)
{
    setenv("SCENARIO", scenarios[_i], 1);
    /* A child of fork warns for itself. */
    expect(
        "case $SCENARIO in threads | fork | dlopen) ;; *) ROUNDS=2 ;; esac; "
        "for ((round = 0; round < ROUNDS; round++)); do "
        "((round % 2)) && load=eager || load=lazy; "
        "on 12.0 12.0 CUDASHIM_FALLBACK=stub CUDASHIM_LOAD=$load $T/first_calls $SCENARIO "
        "$T/plugin.so 2>&1 | sort | if [ $SCENARIO = fork ]; then uniq; else cat; fi | xargs -0; "
        "done | sort | uniq -c | awk -v rounds=$ROUNDS 'NF > 1 { print $1 / rounds, $2, $3 }'",
        "1 cudashim: cudaFuncGetName\n1 ok \n", "");
}

TEST(a_plugin_is_opened_and_closed_1000_times)
{
    expect(
        "on 12.0 12.0 $T/host reload $T/plugin.so; on 12.0 12.0 $T/host reload $T/plugin-static.so",
        "", "");
}

TEST(a_closed_or_broken_stderr_is_harmless)
{
    expect("run $T/faults closed; run $T/faults pipe", "500\n500\n", "");
}

TEST(an_empty_environment_and_no_proc_are_harmless)
{
    expect("run CUDASHIM_LOAD=lazy $T/faults environment", "500\n",
           "cudashim: cuCtxSynchronize * no CUDA driver was found *\n");
    expect("on 13.2 none CUDASHIM_LOAD=lazy $T/faults none", "0\n", "");
}

TEST(binding_keeps_errno_and_a_pending_dlerror)
{
    expect("on 13.2 none $T/faults dlerror", "0 dlerror\n", "");
    expect("on 11.0 11.0 PROBE_ERRNO=1 CUDASHIM_LOAD=lazy CUDASHIM_LOG=info $T/linked-11 cudaFree "
           "cudaGraphUpload cuInit 2>/dev/full",
           "cudaFree: 0\ncudaGraphUpload: 801\ncuInit: 0\n", "");
}
