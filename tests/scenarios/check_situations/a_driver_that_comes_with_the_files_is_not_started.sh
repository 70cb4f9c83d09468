driver app/lib 12.4
user app/program cuInit app/lib/libcuda.so.1 -Wl,-rpath,'$ORIGIN/lib'
expect checked app <<<'It can run here.**'
expect starts app/lib <<<0
