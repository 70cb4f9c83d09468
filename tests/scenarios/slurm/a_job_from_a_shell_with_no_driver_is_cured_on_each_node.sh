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

# batch COMMAND [OPTION]: the script of a job that runs it on both nodes.
batch() {
    printf '#!/bin/sh\n%s\n' "$1" >job.sh
    echo "sbatch $2"' --quiet -N2 --output=output job.sh; while [ "$(squeue -h)" ]; do sleep 0.2; done; cat output'
}
mpirun='mpirun --allow-run-as-root --map-by node --bind-to none --mca oob_tcp_if_include lo -n 2'
# The lines of the manual, on both nodes.
page() {
    line_of_clusters "$@" | sed "s|\./solver|& newer.fatbin|; s|^srun|& -N2|; s|^mpirun|$mpirun|"
}

for setup in "$preload" 'eval "$(cudashim env)"'; do
    expect login "$setup; $(page Slurm 2)" <<<$cured
    expect login "$setup; $(batch 'srun ./solver newer.fatbin')" <<<$cured
    expect login "$setup; $(batch "$(page 'Open MPI')")" <<<$cured
done
expect login 'cudashim run -- srun -N2 ./solver newer.fatbin' <<<$cured
expect login "$(page 'Slurm, choosing a driver')" <<<$cured

# A job that gets no variables sets its own, and srun must be told to hand them on.
own="export SLURM_CONF=$SLURM_CONF STRICT_QUIET=1 CUDASHIM_REPAIR=lower PATH=/usr/bin:/bin LD_PRELOAD=$T/sandbox.so:$K/strict_driver.so; $preload"
expect login "$(batch "$own; $(page 'Slurm with no variables' 2)" "$(page 'Slurm with no variables' | cut -d' ' -f2)")" <<<$cured
