kill $SERVER
wheel nvidia-cuda-nvcc 13.5.37 nvidia/cu13/bin/ptxas
mv index/*.whl 'renamed (1).whl'
pack libcublas-12.9.1.4-h0.conda targets/x86_64-linux/lib/{libcublas.so.12.9.1.4=elf,stubs/libcublas.so=elf} \
    lib/libcublas.so.12{,.9.1.4}=@../targets/x86_64-linux/lib/libcublas.so.12.9.1.4 ../../libcublasLt.so.12=elf
cp elf driver
note driver 535,580
printf '\267' | dd of=driver bs=1 seek=18 conv=notrunc status=none
pack cuda_compat-linux-sbsa-595.71.05_cuda13.2-archive.tar.xz compat/libcuda.so.595.71.05=driver

expect keep ^Done fetch -y --from 'renamed (1).whl' --from libcublas-*.conda --from cuda_compat-* <<<'Done. *'
expect parts <<<'aarch64/compat-595.71.05 cublas-12.9.1.4 ptxas-13.5.37'
expect cmp driver $STORE/aarch64/compat-595.71.05/lib/libcuda.so.1
expect cmp elf $PARTS/cublas-12.9.1.4/lib/libcublas.so.12
expect env LC_ALL=C ls $PARTS/cublas-12.9.1.4{,/lib} <<END
*:
LICENSE
lib

*/lib:
libcublas.so.12
libcublas.so.12.9.1.4
libcublasLt.so.12
END

expect keep 'does not look' fetch -y --into site/ --from renamed* compiler <<<"The shim does not look in $HERE/site, *"
expect site/*/ptxas-13.5.37/bin/ptxas <<<ptxas

compat 595.45.04 535,580
expect drop . fetch -y --driver 550 --from $CHANNEL/*.conda <<END
stderr: cudashim: *.conda is for kernel branches 535, 580, and not 550. *
exit: 2
END
