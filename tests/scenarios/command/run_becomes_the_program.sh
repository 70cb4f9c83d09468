expect $CUDASHIM run -- sh -c 'exit 7' <<END
exit: 7
END
# 128 + SIGTERM. The shell may remark on it.
expect $CUDASHIM run sh -c 'kill $$' <<END
stderr: **
exit: 143
END
expect $CUDASHIM run ./none <<END
stderr: cudashim: cannot run ./none: *
exit: 127
END
expect $CUDASHIM run / <<END
stderr: cudashim: cannot run /: *
exit: 126
END
