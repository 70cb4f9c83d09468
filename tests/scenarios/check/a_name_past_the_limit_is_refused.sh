library long.so '' -Wl,-soname,$(printf x%.0s {1..5000})
expect run $CUDASHIM check long.so <<END
stderr: cudashim: long.so has a library or function name of more than 4096 bytes
exit: 2
END
