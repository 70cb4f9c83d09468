library new/libnvidia-ml.so.1 'int nvmlLate() {}'
library old/libnvidia-ml.so.1 'int nvmlEarly() {}'
user monitor nvmlLate new/libnvidia-ml.so.1
for directory in absent old; do
    machine LD_LIBRARY_PATH=$HERE/$directory
    expect checked --driver 12.4 monitor <<<'It can run with driver 12.4.**'
done
machine
expect checked --driver none monitor <<END
**libnvidia-ml.so.1**
exit: 1
END
