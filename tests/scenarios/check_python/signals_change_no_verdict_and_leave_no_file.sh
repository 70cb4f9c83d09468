extension tree/solver/_core.abi3.so cudaFree $(real_runtime 12.4)
echo 'from . import _core' >tree/solver/__init__.py
$PY -m zipfile -c solver-1-cp39-abi3-linux.whl tree/solver
mkdir scratch
machine_adds TMPDIR=$HERE/scratch

check_with env --ignore-signal=CHLD $PY -m cudashim
expect checked solver-1-cp39-abi3-linux.whl <<<$'It cannot run **\nexit: 1'

# With its output full, the command waits, and its wheel is still unpacked.
cat >interrupt.py <<'END'
import os, subprocess, sys, time
_, output = os.pipe()
os.set_blocking(output, False)
os.write(output, bytes(1 << 20))
os.set_blocking(output, True)
check = subprocess.Popen([sys.executable, "-m", "cudashim", "check", sys.argv[1]], stdout=output)
while not any("_core.abi3.so" in files for _, _, files in os.walk("scratch")):
    time.sleep(0.01)
check.terminate()
print(check.wait())
while os.listdir("scratch"):
    time.sleep(0.01)
END
expect on_machine timeout 60 $PY interrupt.py solver-1-cp39-abi3-linux.whl <<<-15
