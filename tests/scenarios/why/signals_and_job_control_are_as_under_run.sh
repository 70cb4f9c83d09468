for case in $("$PYTHON" "$ROOT/tests/check/job_control.py" --list); do
    under_run=$(on_machine $PYTHON $ROOT/tests/check/job_control.py $case $CUDASHIM run)
    expect on_machine TMPDIR=$HERE/scratch $PYTHON $ROOT/tests/check/job_control.py $case $CUDASHIM why <<<"$under_run"
    echo "$case: $under_run" >>outcomes
done
expect cat outcomes <<END
to_group: got SIGTERM SIGUSR2, then exit 0
to_process: got SIGTERM SIGXCPU SIGWINCH SIGRTMIN SIGUSR2, then exit 0
hangup: got SIGHUP, then exit 0
control_c: got SIGINT SIGUSR2, then exit 0
takes_own_group: read 42
killed: signal 9, and the program is gone
stops_itself: stopped by SIGSTOP, stopped by SIGSTOP, stopped by SIGSTOP, then exit 0
tells_its_parent: its parent got SIGUSR1, then exit 0
END
while [[ $(ls -A scratch) ]]; do sleep 0.05; done
