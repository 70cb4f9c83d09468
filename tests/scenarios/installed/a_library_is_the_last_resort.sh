# The toolkit that this machine may have lacks these names.
blas=$PARTS/cublas-11.9/lib/libcublas.so.99 solver=$PARTS/cusolver-11.9/lib/libcusolver.so.99
library $PARTS/cublas-11.2/lib/libcublas.so.99 'int copy;'
library $blas 'int copy;'
library $solver 'int solver;' $blas
library own/libcublas.so.99 'int copy;'
runpath=-Wl,--enable-new-dtags,-rpath,$HERE/own
rpath=-Wl,--disable-new-dtags,-rpath,$HERE/own
library modules/lacks.so 'int module;' $solver -Wl,-rpath-link,own
library modules/has.so 'int module;' $blas $runpath
library modules/inherits.so 'int module;' $blas
opener with-runpath $runpath
opener with-rpath $rpath
installed="copy: $blas" own="copy: $HERE/own/libcublas.so.99"

for option in '' /usr/bin/env; do
    start=(under "$USER_STORE" ${option:+"$option"})
    expect "${start[@]}" $OPENER open=libcublas.so.99 sym=copy <<<"$installed"
    expect "${start[@]}" $OPENER open=modules/lacks.so sym=copy <<<"$installed"
    expect "${start[@]}" $OPENER open=modules/has.so sym=copy <<<"$own"
    expect "${start[@]}" ./with-runpath open=libcublas.so.99 sym=copy <<<"$own"
    expect "${start[@]}" ./with-rpath open=libcublas.so.99 sym=copy <<<"$own"
    expect "${start[@]}" ./with-rpath open=modules/inherits.so sym=copy <<<"$own"
done
expect under $USER_STORE LD_LIBRARY_PATH=modules ./with-runpath open=lacks.so sym=solver <<<"solver: $solver"
expect under $USER_STORE LD_LIBRARY_PATH=own $OPENER open=libcusolver.so.99 sym=copy <<<"$own"
expect under $USER_STORE $OPENER open='$ORIGIN/scripted/driver-12.0/libcuda.so.1'
expect keep ^copy merged run $USER_STORE $CUDASHIM why -- $OPENER open=modules/lacks.so sym=copy <<<"$installed"

# A program that needs it in order to start does not hand it down.
program parent '#include <stdlib.h>
int main(int count, char **arguments) { return system(arguments[1]) != 0; }' $solver -Wl,-rpath-link,own
expect under $USER_STORE ./parent './with-runpath open=libcublas.so.99 sym=copy' <<<"$own"
expect under $USER_STORE LD_LIBRARY_PATH=/a:/b ./parent 'echo $LD_LIBRARY_PATH' <<<'/a:/b:*/placeholder'

# Any other failure is the loader's own.
library absent/libabsent.so.1 'int absent;'
library modules/broken.so 'int module;' $blas absent/libabsent.so.1
try="
for name in 'modules/has.so', 'modules/lacks.so', 'modules/broken.so':
    try:
        print(ctypes.CDLL(name).module and 'loaded')
    except OSError as error:
        print(error)
print([line.split()[-1] for line in open('/proc/self/maps') if 'libcublas' in line][0])"
printf '%s\n' loaded loaded 'libabsent.so.1: cannot open shared object file*' "$HERE/own/libcublas.so.99" >wanted
expect under $USER_STORE $PYTHON -c "import ctypes$try" <wanted
expect python "cudashim.activate()$try" <wanted

library extension.so 'void *PyModuleDef_Init(void *);
void *PyInit_extension(void) { static long definition[16] = {1, [5] = (long)"extension"}; return PyModuleDef_Init(definition); }' $blas
expect python 'cudashim.activate(); import extension; print(extension.__name__)' <<<extension

# A package that fails to open a library may go on to look among its environment's wheels.
library venv/lib/python3.12/site-packages/nvidia/cublas/lib/libcublas.so.99 'int copy;'
install -D $OPENER venv/bin/python
expect under $USER_STORE venv/bin/python open=libcublas.so.99 sym=copy <<<"copy: $HERE/venv/*"
