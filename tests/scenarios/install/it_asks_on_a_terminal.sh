wheel nvidia-cuda-nvcc-cu11 11.8.89 nvidia/cuda_nvcc/bin/ptxas
answer() {
    run "${SETTINGS[@]}" $PYTHON -c 'import os, pty, subprocess, sys
keyboard, terminal = pty.openpty()
os.write(keyboard, sys.argv[1].encode() + b"\n")
print(subprocess.run(sys.argv[2:], stdin=terminal, capture_output=True).returncode)' \
        "$1" "${INSTALL[@]}" --driver 470.82.01 ' Compiler'
}
expect keep ^.\ ptxas.*MB fetch --driver 11 --dry-run --yes compiler <<<'  ptxas-11.8.89 *'
expect answer '' <<<1
expect downloads
expect answer ' Y' <<<0
expect parts <<<ptxas-11.8.89
