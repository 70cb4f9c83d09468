echo '#include <stdlib.h>
int main(int count, char **words) { volatile char *byte = malloc(1); byte[count - 1] = 0; free((void *)byte); }' >checked.c
cc -fsanitize=address -o checked checked.c

expect under ./checked
expect under /bin/sh -c ./checked
expect keep ERROR merged under ASAN_OPTIONS=exitcode=7 ./checked overflow <<END
*AddressSanitizer: heap-buffer-overflow*
exit: 7
END

# The preload needs no second variable, unless the program has default options of its own.
expect run LD_PRELOAD=$SHIM ./checked
expect keep ERROR merged run LD_PRELOAD=$SHIM ./checked overflow <<END
*AddressSanitizer: heap-buffer-overflow*
exit: 1
END
echo 'const char *__asan_default_options(void) { return "exitcode=9"; }' >>checked.c
cc -fsanitize=address -o checked checked.c
expect keep ERROR merged under ./checked overflow <<<$'*heap-buffer-overflow*\nexit: 9'
