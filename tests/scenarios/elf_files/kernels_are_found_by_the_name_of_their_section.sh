# A file with kernels that imports what NVIDIA's runtime does, and no runtime, has one inside.
source $ROOT/tests/support/libraries.bash
with_section() {
    echo "__attribute__((section(\"$2\"))) int kernels = 1;" >section.c
    library_calling $1 'shm_open mkfifo dlvsym' section.c -w
}
with_section kernels.so .nvFatBinSegment
with_section longer.so .nvFatBinSegments
with_section shorter.so .nvFatBin
# The section headers come last, and the loader does not miss them.
head -c -1 kernels.so >cut.so

expect run $CUDASHIM check kernels.so longer.so shorter.so cut.so <<END
It starts here, but finds no GPU: *
Note: kernels.so links cudart statically.
END
