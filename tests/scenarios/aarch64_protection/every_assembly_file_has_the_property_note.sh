# The bits of GNU_PROPERTY_AARCH64_FEATURE_1_AND, from Arm's System V ABI. They are read as a number,
# because an older readelf has no name for GCS.
source $ROOT/tests/scenarios/aarch64_protection/assemble.bash
BTI=1 PAC=2 GCS=4
features() {
    assemble $1 $2
    aarch64-linux-gnu-objcopy -O binary --only-section=.note.gnu.property entries.o note
    od -An -tu4 -j24 -N4 note | tr -d ' '
}

for file in "$ROOT"/shim/entries/*.S; do
    expect features $file standard <<<$((BTI | PAC | GCS))
    expect features $file bti <<<$((BTI | GCS))
    expect features $file none <<<$GCS
done
