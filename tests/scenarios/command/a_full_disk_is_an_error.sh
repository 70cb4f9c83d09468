expect sh -c "$CUDASHIM --version >/dev/full" <<END
stderr: cudashim: cannot write the output
exit: 2
END
