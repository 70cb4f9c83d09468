cc -I$CUDA_HOME/include main.c late.c -L$CUDA_HOME/lib -lcudart -o program
dies_on_the_oldest ./program

recipe 'Make it permanent: a service or an image' >entry
chmod +x entry
expect run PATH=$PATH LD_LIBRARY_PATH=$OLDEST CUDASHIM_LOG=quiet ./entry ./program <<<'runtime 12000'
