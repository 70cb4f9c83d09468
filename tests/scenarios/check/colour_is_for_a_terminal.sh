on_terminal() {
    "$PYTHON" -c 'import os, subprocess, sys
screen, terminal = os.openpty()
subprocess.run(sys.argv[1:], stdout=terminal)
print(os.read(screen, 4096).decode().splitlines()[0])' \
        env "$@" $CUDASHIM check --driver 12.0 --runtime 11.8 $T/demo | cat -v
}
expect on_terminal TERM=xterm NO_COLOR= <<<'^[[1;32mIt can run with driver 12.0 and runtime 11.8.'
expect on_terminal TERM=xterm NO_COLOR=1 <<<'It can run *'
expect on_terminal TERM=dumb <<<'It can run *'
