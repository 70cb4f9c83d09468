installed
configure -DCUDASHIM_CUDA_MAJOR=11
cmake --build consumer >log
for kind in shared static; do
    expect keep 'started|runtime is' merged \
        env LD_LIBRARY_PATH=$OLD_RUNTIME CUDASHIM_LOG=info consumer/$kind <<END
*cuda-11.0*
$STARTED
END
done

expect configure -DCUDASHIM_CUDA_MAJOR=10 <<END
stderr: **cudashim has CUDA $MAJORS, not 10**
exit: 1
END
