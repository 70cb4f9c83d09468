expect on 11.1 11.0 $T/linked-11 route=cudaGraphUpload <<<bridged
expect on 11.1 11.0 $T/linked-11 route=cudaMallocAsync <<<stub
