find_driver() {
    keep 'fake|cudashim:' merged \
        env CUDASHIM_DRIVER=$FAKE/driver-11.0 CUDA_HOME=$PWD CUDASHIM_LOG=info ./probe library=0
}

cp $T/linked-12 probe
expect find_driver <<END
**
11000 $FAKE/driver-11.0/libcuda.so.1
END

# Set-gid is enough for the loader's secure mode.
read -r other_group < <(printf '%s\n' $(id -G) 1 | grep -vx $(id -g))
chgrp $other_group probe
chmod g+s probe
expect find_driver
