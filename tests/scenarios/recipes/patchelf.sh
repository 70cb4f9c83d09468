cc -I$CUDA_HOME/include main.c late.c -Wl,--no-as-needed $CACHE/link-stub-12.0/lib/libcuda.so.1 \
    -L$CUDA_HOME/lib -lcudart -o program
PATH=${PATCHELF%/*}:$PATH follow 'Make it permanent: patchelf'
starts_on_the_oldest ./program $B/lib
