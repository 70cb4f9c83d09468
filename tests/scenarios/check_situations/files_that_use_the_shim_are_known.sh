machine LD_LIBRARY_PATH=$FAKE/driver-12.0:$FAKE/runtime-11.0:$B/lib:$HERE
notes() {
    checked --json "$@" >report || true
    words '(note["kind"] for note in j["notes"])'
}
user linked cudaMallocAsync -L$B/lib -lcudashim11
expect notes linked <<<shim-linked
works ./linked
expect checked linked <<END
It can run here, through the shim that it already uses.
**
END

cp $SHIM libcudashim-0a1b2c3d.so.1
$PATCHELF --set-soname libcudashim-0a1b2c3d.so.1 libcudashim-0a1b2c3d.so.1
$PATCHELF --replace-needed libcudashim.so.1 libcudashim-0a1b2c3d.so.1 --output renamed linked
expect notes renamed <<<shim-renamed

program embedded 'int main() { cudaFree(0); }' $B/lib/libcudashim11.a -ldl -lpthread -s
expect notes embedded <<<shim-embedded

user patched cudaMallocAsync $FAKE/runtime-11.8/libcudart.so.11.0
$PATCHELF --add-needed libcudashim.so.1 patched
expect notes patched <<<shim-patched
library libuser.so "$(references cudaFree)" $FAKE/runtime-11.8/libcudart.so.11.0
$PATCHELF --add-needed libcudashim.so.1 libuser.so
user beaten '' $FAKE/runtime-11.8/libcudart.so.11.0 libuser.so -Wl,-rpath-link,$B/lib
expect notes beaten <<<'shim-patched shim-beaten'

# gate STATUS FILE FLAG...
gate() {
    expect checked --fail-on stub --runtime 11.0 "${@:2}" <<<"**
exit: $1"
}
for file in linked renamed patched; do
    gate 0 $file --driver 11.2
    gate 1 $file --driver 11.0
done
machine_adds CUDASHIM_FALLBACK=emulate
gate 0 linked --driver 11.0
gate 0 linked --driver 11.0 --fail-on missing
user late cuGraphInstantiateWithParams -L$B/lib -lcudashim11
gate 1 late --driver 11.0
