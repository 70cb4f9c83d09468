image special.fatbin cubin:100:large
image general.fatbin cubin:90:large cubin:100:large
image empty.fatbin cubin:90
asks='__attribute__((constructor)) static void start(void) {
    void *library, *kernel;
    cuLibraryLoadData(&library, image_1, 0, 0, 0, 0, 0, 0);
    printf("%d\n", cuLibraryGetKernel(&kernel, library, "answer"));
}'
plugin healthy.so "$asks" special.fatbin general.fatbin
expect loads STRICT_QUIET=1 open=./healthy.so <<<$'209\nopen: 0'

plugin broken.so "$asks" special.fatbin empty.fatbin
expect loads STRICT_QUIET=1 open=./broken.so <<END
209
open: 0
stderr: cudashim: the image at ./broken.so+0x* has no code for this GPU, *
END
