cat >wrong.sh <<'FILE'
expect true
expect sh -c 'echo one; echo two >&2; exit 3' <<END
three
END
FILE
expect $ROOT/tests/support/scenario.sh wrong.sh <<END
stderr: wrong.sh:2:
stderr: sh -c echo one; echo two >&2; exit 3
stderr: --- expected
stderr: three
stderr: --- got
stderr: one
stderr: stderr: two
stderr: exit: 3
exit: 1
END
