image needs.fatbin ptx:75:9.5:newer
line='cudashim: the image at */loads-13+0x* has PTX 9.5, but the CUDA 13.0 driver reads only up to 9.0, and it cannot be repaired: it needs newer instructions. Install ptxas 13.5 or later (cudashim install compiler), or a driver for CUDA 13.5'

# Each attempt has the whole log, and the program reads that of its own image.
for loader in module-ex library; do
    expect loads $loader=needs.fatbin <<END
  sm_90 gets new PTX 9.0: 218
  with 3 options, and a log of 400 bytes
  sm_90 gets the program's PTX 9.5: 222
  with 3 options, and a log of 400 bytes
$loader: 222
log: error 222
stderr: $line
END
done
expect loads STRICT_QUIET=1 register=needs.fatbin register=needs.fatbin launch link=needs.fatbin <<END
register: 0
register: 0
launch: 222
link: 222
stderr: $line
END

image needs.ptx ptx:75:7.8:newer
expect strict 11.0 11.0 STRICT_QUIET=1 $K/loads-11 module-file=needs.ptx <<END
module-file: 222
stderr: cudashim: needs.ptx has PTX 7.8, but the CUDA 11.0 driver * instructions. Install ptxas 11.8 or later (*), or a driver for CUDA 11.8
END
