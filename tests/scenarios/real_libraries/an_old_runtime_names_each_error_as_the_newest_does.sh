# each: R in $RUNTIMES
major=${R%.*} newest=TOOLKIT_${R%.*}
$LINK -o errors -x c - -x none -L$B/lib -Wl,-rpath,$B/lib -lcudashim$major <<'END'
#include <stdio.h>
const char *cudaGetErrorName(int), *cudaGetErrorString(int);
int main(void)
{
    /* NVIDIA reworded two errors that every release has. */
    for (int code = -1; code <= 1000; code++)
        printf("%d %s %s\n", code, cudaGetErrorName(code), code == 27 || code == 46 ? "" : cudaGetErrorString(code));
}
END
run CUDASHIM_RUNTIME=$CACHE/cuda-${!newest}/lib CUDASHIM_FALLBACK=stub ./errors >wanted
run CUDASHIM_RUNTIME=$CACHE/cuda-$R/lib ./errors >got
expect grep -c cudaErrorInvalidClusterSize wanted <<<1
expect diff wanted got
