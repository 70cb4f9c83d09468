# As vLLM has. module NAME TARGET
module() {
    echo '__global__ void kernel(int *at) { *at = 1; }' >kernel.cu
    new_nvcc -shared -Xcompiler -fPIC -gencode=arch=compute_$2,code=sm_$2 -o site-packages/engine/$1.so kernel.cu
}
mkdir -p site-packages/engine
touch site-packages/engine/__init__.py
module hopper 90a
expect causes --driver 13.0 --arch 80 site-packages <<<'no-code:sm_80 False'

module general 80
expect causes --driver 13.0 --arch 80 site-packages <<<True
expect words '(note["kind"] for note in j["notes"] if "hopper" in note["path"])' <<<'*special-kernels*'
expect causes --driver 13.0 --arch 80 site-packages site-packages/engine/hopper.so <<<'no-code:sm_80 False'
expect causes --driver 13.0 --arch 90 site-packages <<<'no-code:sm_90 False'
