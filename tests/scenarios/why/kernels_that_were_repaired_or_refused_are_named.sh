with_strict_driver
loading() {
    answer -- bash -c "LD_PRELOAD=\$LD_PRELOAD:$STRICT ./loads $1"
}
image own.ptx ptx:75:9.0
expect loading own.ptx <<<'0 not-needed'
image newer.ptx ptx:75:9.5
expect loading newer.ptx <<<'0 needed'
expect words 'j["repaired"]' <<<newer.ptx

image needs.ptx ptx:75:9.5:newer
expect loading needs.ptx <<<'1 failed newer-ptx'
expect words 'j["refused"]' <<<needs.ptx
advises '* install compiler && * run -- bash *'
image other.fatbin cubin:80
expect loading other.fatbin <<<'1 failed no-code'
expect json report 'j["causes"][0]["text"]' <<<'other.fatbin has no code for sm_90, * It has sm_80.'
expect json report 'j["advice"][-1]' <<<'Nothing but another build can help other.fatbin: it has no PTX *'
image later.fatbin ptx:120:9.0
expect loading later.fatbin <<<'1 failed no-code'
expect tail -1 commands <<<'* run --retarget -- bash *'
machine "${MACHINE[@]}" CUDASHIM_RETARGET=1
expect loading later.fatbin <<<'0 needed'
expect words 'j["reasons"]' <<<'*later.fatbin. They were retargeted to sm_90'

# Kernels that a program compiles or reads lie in no file that the shim could name.
program reader 'void *calloc(); int main() { void *module, *text = calloc(4096, 1);
    fread(text, 1, 4095, fopen("newer.ptx", "r")); return cuModuleLoadData(&module, text); }' $FAKE/driver-13.0/libcuda.so.1
expect answer -- bash -c "LD_PRELOAD=\$LD_PRELOAD:$STRICT ./reader" <<<'0 needed'
expect words 'j["reasons"]' <<<'*refused the kernels that */reader made or read while it ran. They were *'

# A program that goes on without its kernels has still lost them.
machine "${MACHINE[@]}" CUDASHIM_RETARGET=0
expect answer -- bash -c "LD_PRELOAD=\$LD_PRELOAD:$STRICT ./loads needs.ptx; true" <<<'0 failed newer-ptx'
