for probe in linked-11 static-11; do
    expect run $T/$probe since=cudaMallocAsync <<<11020
    expect run $T/$probe since=cudaFuncGetName <<<0
done
expect run $T/linked-12 since=cudaMallocAsync <<<12000
expect run $T/linked-12 since=cudaFuncGetName <<<12030
expect run $T/linked-13 since=cudaMallocAsync <<<13000
expect run $T/linked-13 since=cudaFuncGetName <<<13000

for probe in linked-11 static-11 linked-12 linked-13; do
    expect run $T/$probe since=cuFuncGetName <<<12030
    expect run $T/$probe since=nothing <<<0
done
