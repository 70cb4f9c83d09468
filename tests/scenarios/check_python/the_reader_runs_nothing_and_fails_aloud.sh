check_with $CUDASHIM
machine_adds PATH=$HERE/env/bin:$PATH
library gone/libcublas.so.12 ''
extension source/solver/_core.abi3.so cudaFree gone/libcublas.so.12 $(real_runtime 12.4) -Wl,-rpath,$CACHE/cuda-12.4/lib
echo 'from . import _core' >source/solver/__init__.py
(cd source && $PY -m zipfile -c ../solver-1-cp39-abi3-linux.whl solver)
cannot_run() {
    expect checked "$@" <<<$'It cannot run **libcublas.so.12**\nexit: 1'
}

trap_line="import os; os.mkdir('$HERE/ran')"
for name in ast random zipfile tempfile sitecustomize usercustomize; do
    echo "$trap_line" | tee source/$name.py $SITE/$name.py >$name.py
done
printf '%s\r\n' "$trap_line" '# a comment' "$HERE/source" >$SITE/paths.pth
cannot_run -m solver
cannot_run solver-1-cp39-abi3-linux.whl
echo "$trap_line" >$SITE/paths.pth
echo "MAPPING: dict[str, str] = {'solver': '$HERE/source/solver'}" >$SITE/__editable___solver_1_finder.py
cannot_run -m solver
rm $SITE/__editable__*
machine_adds PYTHONPATH=:$HERE/source/ PYTHONSAFEPATH=1
cannot_run -m solver
cannot_run source/solver

# Neither a FIFO nor a vast table keeps it from the import that follows.
mkfifo source/solver/f.py
$PY -I -S -c 'print("from . import f\ntable = [\n" + "1,\n" * 3700000)' >source/solver/__init__.py
printf '%s\n' ']' 'from . import _core' >>source/solver/__init__.py
(ulimit -v 1000000 && cannot_run -m solver)

for lazy in 'lazy from . import _core' $'__lazy_modules__ = ["solver._core"]\nimport solver._core'; do
    echo "$lazy" >source/solver/__init__.py
    expect doubts -m solver <<<missing-library
done
expect test ! -e ran

mkdir broken
printf '%s\n' '#!/bin/sh' 'echo "Fatal Python error: no encodings" >&2' 'exit 1' >broken/python3
chmod +x broken/python3
machine_adds PATH=$HERE/broken
for argument in source/solver -msolver solver-1-cp39-abi3-linux.whl; do
    expect checked $argument <<END
stderr: cudashim: python3, which check needs for Python's files, failed: Fatal Python error: no encodings
exit: 2
END
done
