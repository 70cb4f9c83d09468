asker solver $(real_runtime 12.4) -Wl,-rpath,$CACHE/cuda-12.4/lib
machine APPTAINER_CONTAINER=/images/solver.sif
expect answer ./solver <<<'0 failed missing-library'
expect json report 'j["advice"]' <<<'[*Start this container with `--nv`, *]'
expect grep -c 'Install an NVIDIA driver' output <<<$'0\nexit: 1'

# These tests may run inside Apptainer themselves.
[[ -e /.singularity.d ]] && option=--nv || option='--gpus all'
machine container=podman
expect answer ./solver <<<'0 failed missing-library'
expect json report 'j["advice"]' <<<"[*Start this container with \`$option\`*]"
