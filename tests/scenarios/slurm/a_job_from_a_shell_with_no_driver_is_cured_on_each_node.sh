node one 12.0
node two 13.0
start_cluster one two
cp $T/static_12 solver
cured="$HERE/one/libcuda.so.1: 0
$HERE/two/libcuda.so.1: 0"
preload='export LD_PRELOAD=$LD_PRELOAD:'$SHIM

expect login 'srun -N2 sh -c "./solver newer.fatbin || true"' <<END
$HERE/one/libcuda.so.1: 222
$HERE/two/libcuda.so.1: 222
END

# batch COMMAND: the script of a job that runs it on both nodes.
batch() {
    printf '#!/bin/sh\n%s\n' "$1" >job.sh
    echo 'sbatch --quiet -N2 --output=output job.sh; while [ "$(squeue -h)" ]; do sleep 0.2; done; cat output'
}
mpirun='mpirun --allow-run-as-root --map-by node --bind-to none --mca oob_tcp_if_include lo -n 2'

for setup in "$preload" 'eval "$(cudashim env)"'; do
    expect login "$setup; srun -N2 ./solver newer.fatbin" <<<$cured
    expect login "$setup; $(batch 'srun ./solver newer.fatbin')" <<<$cured
    expect login "$setup; $(batch "$mpirun -x LD_PRELOAD ./solver newer.fatbin")" <<<$cured
done
expect login 'cudashim run -- srun -N2 ./solver newer.fatbin' <<<$cured
expect login 'srun -N2 cudashim run -- ./solver newer.fatbin' <<<$cured
