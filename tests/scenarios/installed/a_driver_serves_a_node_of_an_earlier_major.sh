driver old 12.4
driver new 13.0
compat 590.48.01 13.0 535,550
compat 595.45.04 $LATEST 535,580
library $PARTS/compat-590.48.01/lib/libnvidia-ptxjitcompiler.so.1 'int version;'
kernel_module 550.54.15
old=("$USER_STORE" "$MODULE" LD_LIBRARY_PATH="$HERE/old:$FAKE/runtime-12.0:$FAKE/runtime-13.0")
installed="$PARTS/compat-590.48.01/lib/libcuda.so.1: 0"
own="$HERE/old/libcuda.so.1: 0"

# The newest does not list the branch, and is not even tried.
expect under "${old[@]}" /bin/sh -c "$OPENER open start open=libnvidia-ptxjitcompiler.so.1 sym=version" <<END
$installed
version: $PARTS/compat-590.48.01/lib/*
END
expect starts $PARTS/compat-595.45.04/lib <<<0
expect under "${old[@]}" --no-preload $OPENER open start <<<"$installed"
expect keep 'under|not for' run "${old[@]}" $CUDASHIM info <<END
*compat-595.45.04* is not for this kernel module's branch
*under \`cudashim run\`: the driver is for CUDA 12.4: using $PARTS/compat-590.48.01/* (CUDA 13.0)
END
expect keep ^cuDriverGet merged run "${old[@]}" $CUDASHIM why -- $OPENER open sym=cuDriverGetVersion <<<"*: ${installed%: 0}"
expect python "${old[@]}" "cudashim.activate()
version = ctypes.c_int()
ctypes.CDLL('libcuda.so.1').cuDriverGetVersion(ctypes.byref(version))
print(version.value, flush=True)
os.system('$OPENER open start')" <<<$'13000\n'"$installed"

# The files show which major a program takes, even under an outer `run`.
opener needs-12 $FAKE/runtime-12.0/$SONAME_12
opener needs-13 $FAKE/runtime-13.0/$SONAME_13
expect under "${old[@]}" ./needs-12 open start <<<"$own"
expect under "${old[@]}" $CUDASHIM run ./needs-12 open start <<<"$own"
expect under "${old[@]}" ./needs-13 open start <<END
$installed
stderr: cudashim: the program needs a CUDA 13.0 driver: using $PARTS/compat-590.48.01/*
END

expect under "${old[@]}" CUDASHIM_DRIVER=$HERE/old $OPENER open start <<<"$own"
echo 804 >$PARTS/compat-590.48.01/lib/script
expect under "${old[@]}" $OPENER open start <<<"$own"

kernel_module 580.65.06
expect under $USER_STORE $MODULE LD_LIBRARY_PATH=$HERE/new $OPENER open start <<<"$HERE/new/libcuda.so.1: 0"

kernel_module 555.42.02
expect under "${old[@]}" ./needs-13 open start <<END
$own
stderr: cudashim: the program needs a CUDA 13 driver, and this one is 12.4; type \`cudashim install compat\`
END
