image other.fatbin cubin:80 cubin:100f ptx:100a:9.0
image own.fatbin cubin:90
line='cudashim: * has no code for this GPU, which is sm_90; it has sm_80, sm_100f, compute_100a. Rebuild it with -arch=sm_90*'
for loader in module module-file library library-file runtime-library link; do
    expect keep "^$loader:" loads $loader=other.fatbin $loader=other.fatbin <<END
$loader: 209
$loader: 209
stderr: $line
END
done
expect loads STRICT_QUIET=1 register=other.fatbin launch <<END
register: 0
launch: 209
stderr: $line
END

# Libraries hold images for single GPUs on purpose, and nvcc adds one with no kernel to each program.
expect keep ^library loads library-unused=other.fatbin <<<'library-unused: 0'
expect keep ^library loads CUDA_MODULE_LOADING=EAGER library=other.fatbin <<<'library: 209'
expect keep ^launch loads register=other.fatbin, launch <<<'launch: 0'
expect keep ^launch loads register=own.fatbin register=other.fatbin launch <<<'launch: 209'
expect keep ^last loads register=own.fatbin register=other.fatbin launch last-error <<END
last-error: 209
stderr: $line
END
