route_with() {
    on $LATEST 11.0 "CUDASHIM_FALLBACK=$1" $T/linked-11 route=cudaMallocAsync
}
expect route_with stub <<<stub
expect route_with STUB <<<stub
expect route_with ' Stub ' <<<stub
expect route_with $'stub\r' <<<stub
expect route_with '' <<<bridged
expect route_with bridge <<<bridged
