"""job_control.py CASE COMMAND...: plays a shell to `COMMAND -- PROGRAM`, and says what it saw."""

import fcntl
import os
import pty
import signal
import subprocess
import sys
import termios

# It names each signal that it gets, and ends at SIGUSR2 or SIGHUP. A handler would merge repeats.
LISTENER = """
import os, signal
wanted = signal.valid_signals() - {signal.SIGCHLD, signal.SIGCONT}
signal.pthread_sigmask(signal.SIG_BLOCK, wanted)
print(os.getpid(), flush=True)
number = 0
while number not in (signal.SIGUSR2, signal.SIGHUP):
    number = signal.sigwait(wanted)
    print(signal.Signals(number).name, flush=True)
"""


def start(code, **options):
    command = [*sys.argv[2:], "--", sys.executable, "-c", code]
    options.setdefault("preexec_fn", os.setpgrp)
    job = subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, **options
    )
    return job, int(job.stdout.readline())


def start_on_terminal():
    def take_terminal():
        os.setsid()
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)

    terminal, inside = pty.openpty()
    return terminal, start(LISTENER, stdin=inside, preexec_fn=take_terminal)[0]


def heard(job, *senders):
    names = []
    for send in senders:
        send()
        names.append(job.stdout.readline().strip())
    return f"got {' '.join(names + job.stdout.read().split())}, then exit {job.wait()}"


# A repeat of a signal would be passed on before the next, and so be heard before the last.
def to_group():
    job, _ = start(LISTENER)
    return heard(
        job, lambda: os.killpg(job.pid, signal.SIGTERM), lambda: job.send_signal(signal.SIGUSR2)
    )


def to_process():
    job, _ = start(LISTENER)
    numbers = signal.SIGTERM, signal.SIGXCPU, signal.SIGWINCH, signal.SIGRTMIN, signal.SIGUSR2
    return heard(job, *(lambda number=number: job.send_signal(number) for number in numbers))


def hangup():
    terminal, job = start_on_terminal()
    return heard(job, lambda: os.close(terminal))


def control_c():
    terminal, job = start_on_terminal()
    return heard(job, lambda: os.write(terminal, b"\3"), lambda: job.send_signal(signal.SIGUSR2))


def takes_own_group():
    """A shell's job leads its group already, so it keeps the terminal through setpgrp."""
    shell, terminal = pty.fork()
    if shell == 0:
        code = "import os; os.setpgrp(); print(input())"

        def take_foreground():
            os.setpgrp()
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTTOU])
            os.tcsetpgrp(0, os.getpid())
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTTOU])

        job, number = start(code, preexec_fn=take_foreground)
        os._exit(number if job.wait() == 0 and os.tcgetpgrp(0) == job.pid else 1)
    os.write(terminal, b"42\n")
    return f"read {os.waitstatus_to_exitcode(os.waitpid(shell, 0)[1])}"


def killed():
    job, _ = start(LISTENER)
    job.kill()
    # The pipe ends only when the program does.
    job.stdout.read()
    return f"signal {-job.wait()}, and the program is gone"


def stops_itself():
    job, program = start("""
import os, signal
print(os.getpid(), flush=True)
for _ in range(3):
    os.kill(os.getpid(), signal.SIGSTOP)
""")
    stops = []
    for target in -job.pid, job.pid, program:
        status = os.waitpid(job.pid, os.WUNTRACED)[1]
        stops.append(f"stopped by {signal.Signals(os.WSTOPSIG(status)).name}")
        os.kill(target, signal.SIGCONT)
    return f"{', '.join(stops)}, then exit {job.wait()}"


def tells_its_parent():
    def prepare():
        os.setpgrp()
        signal.pthread_sigmask(signal.SIG_SETMASK, [])

    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])
    code = "import os; print(0, flush=True); os.kill(os.getppid(), 10); os.read(0, 1)"
    job, _ = start(code, stdin=subprocess.PIPE, preexec_fn=prepare)
    name = signal.Signals(signal.sigwait([signal.SIGUSR1])).name
    job.stdin.close()
    return f"its parent got {name}, then exit {job.wait()}"


CASES = [
    to_group,
    to_process,
    hangup,
    control_c,
    takes_own_group,
    killed,
    stops_itself,
    tells_its_parent,
]
signal.alarm(60)
if sys.argv[1] == "--list":
    print(*(case.__name__ for case in CASES))
else:
    print(next(case for case in CASES if case.__name__ == sys.argv[1])())
