# A driver before 12.0 cannot be asked without a context.
image needs.fatbin ptx:75:7.8:newer
image fine.fatbin ptx:75:7.8
expect strict 11.0 11.0 STRICT_QUIET=1 $K/loads-11 register=fine.fatbin launch last-error <<END
register: 0
launch: 0
last-error: 0
END
expect strict 11.0 11.0 STRICT_QUIET=1 $K/loads-11 register=needs.fatbin launch last-error <<END
register: 0
launch: 218
last-error: 218
stderr: cudashim: the CUDA 11.0 driver refused PTX 7.8 that was lowered for it: * Install ptxas (*), or a driver for CUDA 11.8
END

# Nor is a driver asked to compile more than 4 MiB that may never be used: six loads, and four questions.
image large.fatbin ptx:75:9.5:zstd:large
loads register=large.fatbin{,,,,,} launch >log
expect grep -c 'gets new PTX 9.0: 0' log <<<10
