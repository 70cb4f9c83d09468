# refuses 'ARGUMENT...' [MESSAGE]
refuses() {
    expect keep '^cudashim: ' merged $CUDASHIM $1 <<END
cudashim: ${2:-*}
exit: 2
END
    expect drop_errors $CUDASHIM $1 <<<'exit: 2'
}
drop_errors() {
    "$@" 2>/dev/null
}

refuses ''
refuses inf
refuses check
refuses 'check --driver'
refuses 'check --driver=ten x' "--driver takes a release from 11.0 on, such as 11.2, not 'ten'"
refuses 'check --runtime 99.0 x'
refuses 'info -z'
refuses 'info a b'
refuses 'info nothing'
refuses run
refuses 'run --log loud x' "--log takes quiet, warn, info, trace, not 'loud'"
refuses 'run --stand-in 9 x'
refuses 'run --fast x'
