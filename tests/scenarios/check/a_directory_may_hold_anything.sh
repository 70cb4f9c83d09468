# a.so and b.so need each other.
library d/a.so cudaFree $RUNTIME_11
library d/b.so '' -Ld -l:a.so -Wl,-rpath,'$ORIGIN'
library d/c.so cudaFree $RUNTIME_11 -Ld -l:b.so -Wl,-rpath,'$ORIGIN'
mv d/c.so d/a.so

echo text >d/text
touch d/empty
mkfifo d/fifo
ln -s . d/self
ln -s loop d/loop
ln -s gone d/dangling
ln -s a.so d/alias
cp $T/12/probe.o d

on $LATEST 11.8 $CUDASHIM check --json d// >report
expect json report 'j["functions"][0]["files"]' <<<"['d/a.so']"
expect json report 'j["errors"]' <<<'[]'
