library bare/$SONAME_12 'int cudaGetLastError(void) { return 0; } int cudaFree(void) { return puts("freed") < 0; }'
program frees 'int main(void) { return cudaFree(0); }' bare/$SONAME_12
expect run LD_LIBRARY_PATH=$HERE/bare ./frees <<<freed
expect under LD_LIBRARY_PATH=$HERE/bare ./frees <<<freed
