# Only the older driver needs the first kernel lowered, and neither can have the second.
node one 12.0
node two 12.4
image between.fatbin ptx:70:8.4
image needs.fatbin ptx:70:9.5:newer
start_cluster one two
cp $T/static_12 solver
mkdir records
cat >job.sh <<END
#!/bin/sh
unset LD_LIBRARY_PATH
export LD_PRELOAD=\$LD_PRELOAD:$SHIM CUDASHIM_RECORD=$HERE/records
srun ./solver between.fatbin
srun ./solver needs.fatbin
END
login 'sbatch --parsable -N2 --output=output job.sh; while [ "$(squeue -h)" ]; do sleep 0.2; done' >number
# Both nodes are this machine, and have its name.
expect $CUDASHIM why --from records <<END
Read 3 records.
Failed:
  $HERE/solver: 2 processes on $(uname -n), in job $(<number)
    The driver refused kernels in PTX 9.5 *
Helped by the shim:
  $HERE/solver: 1 process on $(uname -n), in job $(<number)
    Kernels that the driver would have refused were lowered *
**
END
