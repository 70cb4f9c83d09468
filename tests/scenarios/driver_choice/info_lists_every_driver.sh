driver first 12.4 803
driver good 12.0
driver toolkit/compat 13.0 804
mkdir stubs
ln -s $CACHE/link-stub-13.0/lib/libcuda.so.1 stubs/libcuda.so
setup=(LD_LIBRARY_PATH="$HERE/stubs:$HERE/first:$HERE/good" CUDA_HOME="$HERE/toolkit")

expect run "${setup[@]}" $CUDASHIM info <<END
**
drivers     12.4  $HERE/first/libcuda.so.1 (LD_LIBRARY_PATH) does not match the kernel module (error 803)
            12.0  $HERE/good/libcuda.so.1 (LD_LIBRARY_PATH) starts
            13.0  $HERE/toolkit/compat/libcuda.so.1 (forward compatibility) needs forward *(error 804)
                  under \`cudashim run\`: *; using $HERE/good/libcuda.so.1
libcuda.so        $HERE/stubs/libcuda.so is the toolkit's link stub, so a program that opens *
kernel      *
**
END
run "${setup[@]}" $CUDASHIM info --json >report
expect json report '[(d["version"], d["starts"], d["used_by_run"]) for d in j["drivers"]]' \
    'j["link_name_problem"]' '"kernel_module" in j' <<END
[('12.4', False, False), ('12.0', True, True), ('13.0', False, False)] */libcuda.so is the toolkit's link stub True
END

ln -s libcuda.so.1 good/libcuda.so
expect keep ^libcuda run LD_LIBRARY_PATH=$HERE/good $CUDASHIM info

echo -2 >good/script
expect keep ^devices run LD_LIBRARY_PATH=$HERE/good $CUDASHIM info <<<'devices     none  the driver crashes as it starts'

# What `cudashim env` sets leads that name to the driver.
driver lone 12.4
expect keep ^libcuda run LD_LIBRARY_PATH=$HERE/lone $CUDASHIM info <<<'libcuda.so * finds no libcuda.so, *'
expect keep ^libcuda run LD_LIBRARY_PATH=$HERE/lone /bin/bash -c "eval \"\$($CUDASHIM env)\"; $CUDASHIM info"
