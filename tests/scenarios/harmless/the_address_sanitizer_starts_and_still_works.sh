echo '#include <stdlib.h>
int main(int count, char **words) { volatile char *byte = malloc(1); byte[count - 1] = 0; free((void *)byte); }' >checked.c
cc -fsanitize=address -o checked checked.c

expect under ./checked
expect under /bin/sh -c ./checked
expect keep ERROR merged under ASAN_OPTIONS=exitcode=7 ./checked overflow <<END
*AddressSanitizer: heap-buffer-overflow*
exit: 7
END
