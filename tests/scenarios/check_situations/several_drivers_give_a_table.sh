"$PYTHON" $ROOT/tests/kernels/make_image.py kernels.fatbin cubin:70:large cubin:120:large
user program cuMemAllocAsync $FAKE/driver-12.0/libcuda.so.1

# The order does not matter, and each driver that fails gets its report.
for drivers in '11.0 --driver 12.0' '12.0 --driver 11.0 --driver 525'; do
    expect keep '^(1[12]|It cannot)' checked --driver $drivers program <<END
**11.0    old-driver
**It cannot run with driver 11.0*
exit: 1
END
done
checked --json --driver 12.0 --driver 11.0 program >report || true
expect json report 'j["ok"]' 'j["causes"][0]["kind"]' '[(cell["driver"], cell["ok"]) for cell in j["matrix"]]' <<END
False old-driver [('12.0', True), ('11.0', False)]
END

# No machine has a GPU that came after its driver.
expect checked --driver 535 --driver 570 --arch 70,120 program kernels.fatbin <<END
DRIVER  sm_70  sm_120
12.2    runs   -
12.8    runs   runs

It can run with driver 12.2 and sm_70.
**
END
expect checked --driver 535 --driver 550 --arch 70,80,120 kernels.fatbin <<END
DRIVER  sm_70  sm_80    sm_120
12.2    runs   no-code  unsupported-gpu
12.4    runs   no-code  unsupported-gpu
**
exit: 1
END
expect checked --driver 535 --arch sm_120 program <<END
It cannot run with driver 12.2 and sm_120.
  - The CUDA 12.2 driver cannot run an sm_120 GPU: that needs CUDA 12.8 or later.

What to do, best first:
 1. Upgrade to an NVIDIA driver for CUDA 12.8 (570.26) or later.
**
exit: 1
END
expect checked --driver 590 --arch 70 program <<END
**sm_70 GPU: NVIDIA has dropped it.
** 1. For sm_70, keep a driver for CUDA 13.0 * or earlier.
**
exit: 1
END

# A GPU that the driver cannot run is the one cause, and sets the oldest driver that would do.
"$PYTHON" $ROOT/tests/kernels/make_image.py new.fatbin ptx:75:8.4:large
checked --json --driver 535 --arch 120 new.fatbin >report || true
expect words '[cause["kind"] for cause in j["causes"]] + [j["libraries"][0]["needs"]]' <<<'unsupported-gpu 12.8'

# With no GPU named, a file must still have code for one that the driver runs.
"$PYTHON" $ROOT/tests/kernels/make_image.py old.fatbin cubin:35:large
expect checked --driver 11.4 old.fatbin <<<'It can run **'
expect checked --driver 12.0 old.fatbin <<<$'It cannot run **no code for any GPU that this driver runs**\nexit: 1'
