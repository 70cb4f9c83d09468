driver machine 12.4 803
mkdir again
ln -s ../machine/libcuda.so.1 again
expect under LD_LIBRARY_PATH=$HERE/machine:$HERE/again /bin/true
expect starts machine <<<0
