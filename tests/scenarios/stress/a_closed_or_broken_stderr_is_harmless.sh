# With no driver the call is a stub, which tries to warn and returns 500.
expect run $T/faults closed <<<500
expect run $T/faults pipe <<<500
