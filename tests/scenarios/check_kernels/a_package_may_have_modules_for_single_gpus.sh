# As vLLM has. module NAME TARGET
module() {
    echo '__global__ void kernel(int *at) { *at = 1; }' >kernel.cu
    new_nvcc -shared -Xcompiler -fPIC -gencode=arch=compute_$2,code=sm_$2 -o site-packages/engine/$1.so kernel.cu
}
mkdir -p site-packages/engine
touch site-packages/engine/__init__.py
module hopper 90a
expect doubts --driver 13.0 --arch 80 site-packages <<<no-code

module general 80
expect doubts --driver 13.0 --arch 80 site-packages <<<no-code
expect words 'j["doubts"][0]["files"]' <<<'*/engine/hopper.so'
expect causes --driver 13.0 --arch 80 site-packages site-packages/engine/hopper.so <<<'no-code:sm_80 False'
expect doubts --driver 13.0 --arch 90 site-packages <<<no-code
expect words 'j["doubts"][0]["files"]' <<<'*/engine/general.so'
