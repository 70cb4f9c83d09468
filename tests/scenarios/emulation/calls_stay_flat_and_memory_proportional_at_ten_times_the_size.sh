run CUDASHIM_DRIVER=$T/fake/driver-11.0 CUDASHIM_FALLBACK=emulate $T/bench/pools >figures
expect awk '{ print $1, $2, $3 <= 40 ? "few calls" : $3, $4 }' figures <<END
streams_in_turn 17 few calls 17
streams_in_turn 170 few calls 170
pools_in_turn 100 few calls 100
pools_in_turn 1000 few calls 1000
blocks_in_use 2000 few calls 2001
blocks_in_use 20000 few calls 20001
growing_past_busy_blocks 500 few calls 1000
growing_past_busy_blocks 5000 few calls 10000
freed_on_a_lagging_stream 50 few calls *
freed_on_a_lagging_stream 500 few calls *
blocks_of_a_dead_context 100 few calls 1
blocks_of_a_dead_context 1000 few calls 1
END
# The GPU is using as many blocks as it lags.
expect awk '/lagging/ && $4 > 3 * $2' figures </dev/null
