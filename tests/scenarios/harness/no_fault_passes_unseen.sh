# is_caught SCENARIO: the scenario with that text fails, and names its file.
is_caught() {
    echo "$1" >wrong.sh
    expect $ROOT/tests/support/scenario.sh wrong.sh <<END
stderr: wrong.sh**
exit: 1
END
}

is_caught 'true'
is_caught 'expect false'
is_caught 'expect echo output'
is_caught 'expect true <<<"exit: 1"'
is_caught 'expect echo abc <<<a.c'
is_caught 'expect echo abc <<<ab'
is_caught 'expect printf abc <<<abc'
is_caught 'expect seq 2 <<<"*"'
is_caught 'expect sh -c "echo warning >&2" <<<"**"'
is_caught 'expect sh -c "exit 1" <<<"**"'
is_caught 'steps() { false; true; }; expect steps'
is_caught 'expect true; false | cat; expect true'
is_caught $'expect true\n! true\nexpect true'
