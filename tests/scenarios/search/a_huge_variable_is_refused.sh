expect run CUDASHIM_DRIVER=$(printf '/x:%.0s' {1..35000}) $T/linked-12 cuInit <<END
cuInit: 100
stderr: cudashim: CUDASHIM_DRIVER is longer than 16384 bytes
END
