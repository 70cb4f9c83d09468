# It starts Slurm's daemons on loopback, and needs Open MPI. .ci/run names the packages.
LARGE_SUITES += slurm
NEEDS_slurm = $(NEEDS_preload)
