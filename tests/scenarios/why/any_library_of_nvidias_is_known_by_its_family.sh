host host
machine LD_LIBRARY_PATH=$FAKE/driver-12.4
for name in libnvinfer.so.10 libnvonnxparser.so.10 libcudss.so.0 libnvcomp.so.5 libcufuture.so.1; do
    expect answer ./host $name <<<'1 failed missing-library'
    expect json report 'j["causes"][0]["text"]' 'j["advice"][0]' <<<"$name is not installed, * Install $name, *"
done
expect answer ./host libcurl.so.77 <<<'1 no-cause'

# The driver opens its compiler late, and the program that gets error 221 may go on.
program compiler 'void *dlopen(); int main() { cuInit(0); dlopen("libnvidia-ptxjitcompiler.so.77", 2); return 0; }' \
    $FAKE/driver-12.0/libcuda.so.1 -ldl
expect answer ./compiler <<<'0 failed missing-library'
expect json report 'j["advice"]' <<<'*Install the rest of NVIDIA*s driver, for libnvidia-ptxjitcompiler.so.77*'
