cc -shared -fPIC -I$CUDA_HOME/include late.c -L$CUDA_HOME/lib -lcudart -o late.so
environment venv $WHEEL
load() {
    run LD_LIBRARY_PATH=$OLDEST CUDASHIM_LOG=quiet venv/bin/python -c \
        'import ctypes; ctypes.CDLL("./late.so").report()'
}

expect load <<END
stderr: **undefined symbol: cudaStreamGetDevice*
exit: 1
END
PATH=$PWD/venv/bin:$PATH follow 'Make it permanent: a Python environment'
expect load <<<'runtime 12000'
expect run venv/bin/cudashim --version <<<"cudashim $VERSION"
