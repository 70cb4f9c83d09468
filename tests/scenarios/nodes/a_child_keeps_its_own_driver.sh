node own 12.0
node machine 13.0
$LINK -D_GNU_SOURCE -o with-runpath $ROOT/tests/run/static_12.c -ldl -Wl,--enable-new-dtags,-rpath,$HERE/own
node bare 12.0
rm bare/libcuda.so.1
as_own="export STRICT_RELEASE=12000 STRICT_FILE=$HERE/own/libcuda.so.1"

# The machine's driver is where the loader looks last, which a run path imitates.
ln -s libcuda.so.1 machine/libcuda.so
opener launcher -Wl,--enable-new-dtags,-rpath,$HERE/machine
for program in '' ./launcher; do
    submit -- $program
    echo "$as_own" >>variables
    expect job bare ./with-runpath newer.fatbin <<<"$HERE/own/libcuda.so.1: 0"
    expect job own $T/static_12 newer.fatbin <<<"$HERE/own/libcuda.so.1: 0"
done
