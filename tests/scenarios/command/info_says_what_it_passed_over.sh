stub=$CACHE/link-stub-13.0/lib
run CUDA_VISIBLE_DEVICES=-1 LD_LIBRARY_PATH=$stub:$REAL_DRIVER $CUDASHIM info --json >report

present=$(names driver $NEWEST_DRIVER | wc -l)
absent=$(($(names driver | wc -l) - present))
expect json report '"\n".join(f"{key}: {value}" for key, value in j["libraries"][0].items())' <<END
library: driver
major: None
path: $REAL_DRIVER/libcuda.so.1
version: $NEWEST_DRIVER
source: LD_LIBRARY_PATH
problem: None
passed_over: [{'path': '$stub/*', 'source': 'LD_LIBRARY_PATH', 'problem': "is the toolkit's link stub"}]
routes: {'forwarded': $present, 'bridged': 0, 'emulated': 0, 'stub': $absent}
END
expect json report 'j["devices"]' <<<'[]'
