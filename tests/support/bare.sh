#!/bin/bash
# bare.sh COMMAND...: runs it as on a Debian system that has only a C compiler, GNU Make, binutils and
# Python. Other programs leave PATH, and other libraries' headers leave the compiler's search path.
# The machine itself is not changed.
set -euo pipefail
bare=$(mktemp -d)
trap 'rm -rf "$bare"' EXIT
mkdir "$bare/bin" "$bare/include"
# Not the one in PATH: ccache would look there for gcc, and call the wrapper below for ever.
compiler=/usr/bin/gcc
triplet=$(gcc -dumpmachine)

# files_of REGEX: the files of each installed package whose "NAME PRIORITY" matches.
files_of() {
    dpkg-query -Wf '${db:Status-Abbrev}${binary:Package} ${Priority}\n' |
        sed -En "s/^ii (($1).*)/\\1/p" | cut -d' ' -f1 | xargs dpkg-query -L
}

files_of ".* required$|make |binutils[ :]|binutils-${triplet//_/-} |python3-minimal " |
    grep -E '^(/usr)?/s?bin/[^/]+$' | xargs ln -sft "$bare/bin"
ln -s mawk "$bare/bin/awk"

files_of 'libc6-dev[ :]|linux-libc-dev[ :]' | sed -n 's|^/usr/include/\(.*\.h\)$|\1|p' >"$bare/kept"
(cd /usr/include && xargs cp --parents -t "$bare/include" <"$bare/kept")
cat >"$bare/bin/gcc" <<END
#!/bin/sh
exec $compiler -nostdinc -idirafter $(gcc -print-file-name=include) \\
    -idirafter $bare/include/$triplet -idirafter $bare/include "\$@"
END
chmod +x "$bare/bin/gcc"
ln -s gcc "$bare/bin/cc"

export PATH=$bare/bin
unset CC CXX CPATH C_INCLUDE_PATH CPPFLAGS CFLAGS

# Counts the headers of other libraries that a compiler can include. gcc has a few of its own.
reachable_headers() {
    find /usr/include /usr/local/include -name '*.h' -printf '%P\n' |
        grep -vxFf <(cat "$bare/kept" && ls "$(gcc -print-file-name=include)") |
        sed 's/.*/#if __has_include(<&>)\nreachable\n#endif/' | "$1" -E -P -x c - | grep -c reachable || true
}
before=$(reachable_headers "$compiler") after=$(reachable_headers cc)
echo "Headers of other libraries within the compiler's reach: $before on this machine, $after here."
((after == 0))
if command -v c++ g++ clang cmake pkg-config git; then
    echo 'bare.sh: these should be hidden' >&2
    exit 1
fi

"$@"
