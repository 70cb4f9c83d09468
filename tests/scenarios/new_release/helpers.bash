# A copy of the project, and a toolkit that does not exist, to add to it.
# shellcheck disable=SC2034
NEXT=${LATEST%.*}.$((${LATEST#*.} + 1))

# copy_project: into project/, with a cache of its own that links to the downloads.
copy_project() {
    mkdir -p project/.cache
    tar -C $ROOT -cf - Makefile symbols.list pyproject.toml README.md LICENSE docs include scripts shim tests |
        tar -C project -xf -
    ln -s $CACHE/* project/.cache
}

# library FILE SONAME VERSION C-TEXT <NAMES: each function returns 34, as a link stub's does.
library() {
    { sed 's/.*/int &(void) { return 34; }/'; echo "$4"; } >library.c
    echo "$3 { global: *; };" >library.map
    mkdir -p "${1%/*}"
    cc -shared -fPIC -nostdlib -o "$1" library.c -Wl,-soname,"$2",--version-script,library.map
}

# invent_toolkit RELEASE [WORD OLD]: fills toolkit/ with a runtime, a link stub and headers, and no driver.
# It has cuWORD and cudaWORD with their per-thread forms, and a new variant of the function OLD.
invent_toolkit() {
    local version soname=libcudart.so.${1%.*} newest=TOOLKIT_${LATEST%.*}
    local word=${2:-Invented} old=${3:-cuDeviceGetName}
    version=$(number $1)
    { names ${LATEST%.*} $LATEST | grep -vx cudaRuntimeGetVersion; printf '%s\n' cuda${word}{,_ptsz}; } |
        library toolkit/lib/$soname $soname $soname \
            "int cudaRuntimeGetVersion(int *version) { *version = $version; return 0; }"
    { awk '$2 == "driver" && /^cu/ && !/ private/ { print $1 }' $ROOT/symbols.list
        printf '%s\n' cu${word}{,_ptsz} ${old}_v2; } |
        library toolkit/lib/stubs/libcuda.so libcuda.so.1 '' ''

    mkdir toolkit/include
    cp $CACHE/cuda-${!newest}/include/{cuda,cudaTypedefs}.h toolkit/include
    sed -i "s/^#define CUDA_VERSION .*/#define CUDA_VERSION $version/" toolkit/include/cuda.h
    printf 'CUresult CUDAAPI %s(void);\n' cu$word ${old}_v2 >>toolkit/include/cuda.h
    printf 'typedef CUresult (CUDAAPI *PFN_%s)(void);\n' cu${word}_v${version}{,_ptsz} \
        ${old}_v$version >>toolkit/include/cudaTypedefs.h
}

symbols() {
    $PYTHON -B $ROOT/scripts/symbols.py "$@"
}

# added LIST: the lines that it has and the project's list lacks, with single blanks.
added() {
    grep -vxFf $ROOT/symbols.list "$1" | tr -s ' '
}
