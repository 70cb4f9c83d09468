# shellcheck shell=bash
# assemble FILE PROTECTION: makes entries.o for AArch64, with that -mbranch-protection.
assemble() {
    aarch64-linux-gnu-gcc -iquote "$ROOT/shim" -I"$B/gen" -DMAJOR=12 -mbranch-protection="$2" \
        -c -o entries.o "$1"
}
