# shellcheck shell=bash
# Stands for ptxas $RELEASE. It adds its flags to compiler.log, reads the file ptxas.hook if there is one, and makes a
# cubin that the strict driver takes. It refuses the words "bogus instruction".
if [[ $1 == --version ]]; then
    echo "Cuda compilation tools, release $RELEASE, V$RELEASE.1"
    exit
fi
echo "  ptxas $RELEASE ${*:4}" >>compiler.log
# shellcheck source=/dev/null
[[ ! -e ptxas.hook ]] || source ./ptxas.hook
if [[ $(<"$1") == *'bogus instruction'* ]]; then
    echo "ptxas $1, line 9; error   : bogus instruction" >&2
    exit 255
fi
printf '\177ELF%060d' 0 >"$3"
