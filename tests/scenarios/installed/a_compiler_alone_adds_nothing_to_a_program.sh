under $USER_STORE /usr/bin/env >before
library $PARTS/nvjitlink-12.9.86/lib/libnvJitLink.so.12 'int linker;'
touch $PARTS/nvjitlink-12.9.86/.compiler-only
library $PARTS/.unfinished/lib/libcublas.so.12 'int copy;'
expect under $USER_STORE /usr/bin/env <before
