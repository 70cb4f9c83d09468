enter_venv wheel $DIST/cudashim-$VERSION-*manylinux_2_17*.whl nvidia-cuda-runtime-cu12==12.1.105

expect env LD_LIBRARY_PATH=$OLD_RUNTIME bin/cudashim run -- $T/demo <<<"$STARTED"
expect bin/cudashim run -- $T/nvidia-12 library=12 <<END
12010 */nvidia/cuda_runtime/lib/libcudart.so.12
END
expect keep ^12 bin/cudashim info <<END
12 runtime  12.1 */nvidia/*
END
# A debugger can start the command, and it knows its Python though the environment is not activated.
expect keep Class: readelf -h bin/cudashim <<<'*ELF64'
expect keep '^It can' bin/cudashim check -m nvidia.cuda_runtime --driver 12.1 <<<'It can run*'
# Python ignores some signals, and the program must not inherit that.
expect bin/python -m cudashim run grep SigIgn /proc/self/status < <(grep SigIgn /proc/self/status)

flags=$(bin/python -c 'import cudashim as c; print("-I" + c.get_include(), "-L" + c.get_library_dir())')
expect cc $DEMO -include cudashim.h $flags -lcudashim11

export LD_LIBRARY_PATH=$FAKE/driver-$LATEST:$FAKE/runtime-12.0
load="import ctypes; ctypes.CDLL('$T/nvidia-12.so')"
activate='import cudashim; cudashim.activate()'
expect bin/python -c "$load" <<END
stderr: **undefined symbol: cuda*
exit: 1
END
expect bin/python -c "$activate; $load; $activate"
expect bin/python -c "import ctypes; ctypes.CDLL('libcudart.so.12'); $activate" <<END
stderr: **
stderr: RuntimeError: cudashim.activate() came too late: */libcudart.so.12 is *
stderr:   export LD_PRELOAD=*/site-packages/cudashim/lib/*/libcudashim.so.1*
stderr: **
exit: 1
END
