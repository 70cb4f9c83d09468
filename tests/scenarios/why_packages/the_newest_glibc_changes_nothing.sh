# The scenarios of `why` build their programs, and here those get that glibc and its loader.
glibc=$CACHE/glibc-newest/lib
chmod +x $glibc/ld-linux-x86-64.so.2
export LINK="$LINK -Wl,--disable-new-dtags,-rpath,$glibc,--dynamic-linker,$glibc/ld-linux-x86-64.so.2"
program version 'char *gnu_get_libc_version(); int main() { return strverscmp(gnu_get_libc_version(), "2.43") < 0; }'
expect ./version
for scenario in "$ROOT"/tests/scenarios/{why,record}/*.sh; do
    expect env -C "$(mktemp -d -p "$HERE")" "$ROOT/tests/support/scenario.sh" "$scenario"
done
