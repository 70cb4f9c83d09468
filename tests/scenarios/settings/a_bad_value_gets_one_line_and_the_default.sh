expect on $LATEST 11.0 CUDASHIM_FALLBACK=stubs $T/linked-11 route=cudaMallocAsync route=cudaFreeAsync <<END
bridged
bridged
stderr: cudashim: ignoring CUDASHIM_FALLBACK=stubs: it takes stub, bridge, emulate
END

merged run CUDASHIM_LOG=1 CUDASHIM_LOAD=now $T/linked-11 >log
expect sort log <<END
cudashim: ignoring CUDASHIM_LOAD=now: it takes eager, lazy
cudashim: ignoring CUDASHIM_LOG=1: it takes quiet, warn, info, trace
END

for value in 11020 10.2 11. 11.x -1; do
    expect run CUDASHIM_MAX_VERSION=$value $T/linked-11 route=cuInit <<END
stub
stderr: cudashim: ignoring CUDASHIM_MAX_VERSION=$value: it takes a release from 11.0 on*
END
done
