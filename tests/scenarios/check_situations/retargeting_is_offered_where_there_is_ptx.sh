"$PYTHON" "$ROOT/tests/kernels/make_image.py" later.fatbin cubin:120:large ptx:120:9.0:large
"$PYTHON" "$ROOT/tests/kernels/make_image.py" bare.fatbin cubin:120:large
# judged FILE: whether it passes on an sm_90 GPU, and the kinds of its causes.
judged() {
    on_machine $CUDASHIM check --json --driver 13.0 --arch 90 $1 >report || true
    json report 'j["ok"]' '[cause["kind"] for cause in j["causes"]]'
}

expect judged later.fatbin <<<"False ['no-code']"
expect json report 'j["advice"][0][:11]' 'j["advice"][-1]' <<<'Get a build Failing that, try its PTX *check the results*'
expect json report 'j["commands"][-1]' <<<'*env --retarget*'
expect judged bare.fatbin <<<"False ['no-code']"
expect json report 'j["advice"][-1]' <<<'Nothing but another build can help *bare.fatbin: it has no PTX *'

# With it on, only the compiler knows.
machine CUDASHIM_RETARGET=1
expect judged later.fatbin <<<'True []'
expect json report 'j["doubts"][0]["kind"]' <<<no-code
