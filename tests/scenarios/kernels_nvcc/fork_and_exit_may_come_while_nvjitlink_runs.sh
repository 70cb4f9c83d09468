# each: WHAT in fork exit
rounds() {
    for ((round = 0; round < 100; round++)); do
        strict 13.0 $NEWEST_13 STRICT_QUIET=1 CUDASHIM_JITLINK=$JITLINK CUDASHIM_REPAIR=nvjitlink \
            CUDASHIM_LOG=quiet $K/during-13 $WHAT $NEW/default.ptx $((round * 1000)) || return
    done
}
expect rounds </dev/null
