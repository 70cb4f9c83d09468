# each: CASE in 11.8:cudaFree 12.8:cudaMemcpyBatchAsync 13.0:cudaFree
python3 -m venv env
site=$(echo $HERE/env/lib/python3*/site-packages)
extension $site/solver.abi3.so ${CASE#*:} $(real_runtime ${CASE%:*})
check_with $CUDASHIM
machine LD_LIBRARY_PATH=$REAL_DRIVER:$CACHE/cuda-12.0/lib
checked --json $site/solver.abi3.so >report || true

# Outside the sandbox, for pip needs its settings.
expect merged bash -c "$(json report 'j["commands"][0]') && env/bin/python -c 'import solver' && echo imported" <<END
**
imported
END
