cat >Makefile <<END
CFLAGS := -I$CUDA_HOME/include
program: main.o late.o
	\$(CC) -o \$@ \$^ -L$CUDA_HOME/lib -lcudart $CACHE/link-stub-12.0/lib/libcuda.so.1
END
follow 'A Makefile that you cannot edit'
works ./program

rm program
cat >Makefile <<END
program: main.o late.o
	$CUDACXX -ccbin g++ -arch=sm_75 -o \$@ \$^ $CONSUMER/kernel.cu
END
follow 'A Makefile that you cannot edit' 2
works ./program
