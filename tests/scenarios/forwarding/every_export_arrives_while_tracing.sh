count=$({ names driver && names 12; } | wc -l)
on $LATEST $NEWEST_12 CUDASHIM_FALLBACK=stub CUDASHIM_LOG=trace $T/linked-12 every >result 2>log
expect cat result <<<"$count intact"
# The probe calls each one twice.
expect grep -c ': thread ' log <<<$((2 * count))
