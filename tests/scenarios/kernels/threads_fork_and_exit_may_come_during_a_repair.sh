# each: WHAT in threads fork exit exit-elsewhere
image newer.ptx ptx:75:9.5
# In a child, a sanitizer would take the other thread and its memory for leaks.
[[ $WHAT != fork ]] || TOOL_OPTIONS+=${TOOL_OPTIONS:+:detect_leaks=0:report_thread_leaks=0}
rounds() {
    for _ in {1..100}; do
        strict 13.0 $NEWEST_13 STRICT_QUIET=1 CUDASHIM_JITLINK=$FAKE_JITLINK CUDASHIM_REPAIR=nvjitlink \
            FAKE_JITLINK_WORK=3 $K/during-13 $WHAT newer.ptx told || return
    done
}
expect rounds </dev/null
