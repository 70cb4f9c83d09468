piped() {
    echo "$1" | watched "${@:2}"
}
expect piped text -- bash -c 'exec 3>own; cat; /bin/echo three >&3; echo error >&2; exit 7' <<END
text
stderr: error
stderr: **exit status 7, and CUDA shows no cause.
exit: 7
END
expect cat own <<<three
expect watched ./absent <<<$'stderr: cudashim: *absent*\nstderr: **\nexit: 127'
expect watched <<<$'stderr: cudashim: why needs a program *\nexit: 2'
expect watched --json absent/report true <<<$'stderr: cudashim: cannot write absent/report: *\nexit: 2'

# ending SCRIPT [SIGNAL [group]]: how `why` ends, with SIGCHLD ignored. The signal is sent once the
# script has started, to `why` or, as a terminal does, to all of its group.
cat >ending.py <<'END'
import os, signal, subprocess, sys
script, name, group = (sys.argv[2:] + ["", ""])[:3]
def prepare():
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
why = subprocess.Popen([sys.argv[1], "why", "sh", "-c", script], stdout=subprocess.PIPE,
                       stderr=subprocess.PIPE, start_new_session=True, preexec_fn=prepare)
if name:
    why.stdout.readline()
    (os.killpg if group else os.kill)(why.pid, signal.Signals[name])
print(why.communicate()[1].decode().splitlines()[-1], why.returncode)
END
ending() {
    on_machine TMPDIR=$HERE/scratch $PYTHON ending.py $CUDASHIM "$@"
}
expect ending 'exit 3' <<<'*exit status 3, * 3'
expect ending 'ulimit -c 0; kill -SEGV $$' <<<'The program ended by a signal (Segmentation fault), * -11'
expect ending 'echo; exec sleep 100' SIGTERM <<<'*(Terminated), * -15'
expect ending 'echo; exec sleep 100' SIGINT group <<<'*(Interrupt), * -2'
expect ending 'trap "exit 0" USR1; echo; while sleep 0.05; do :; done' SIGUSR1 <<<'The shim was not needed. 0'
expect ls -A scratch
