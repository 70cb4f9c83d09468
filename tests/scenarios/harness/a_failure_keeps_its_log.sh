# A Check program with three tests. Each of the first two passes only if it meets the other.
cat >program <<END
#!/bin/bash
case \$1 in
'') printf '%s\n' a/one a/two 'b/three with M=12' ;;
a/*) touch $PWD/\${1#a/}; timeout 600 sh -c 'until [ -e $PWD/one ] && [ -e $PWD/two ]; do sleep 0.05; done' ;;
*) echo the cause; false ;;
esac
END
chmod +x program
suites() {
    env ROOT=$PWD B=$PWD/build JOBS=2 FAILURE_LIST=$PWD/failures CHOSEN="$1" $ROOT/tests/support/run_suites.sh ./program
}

expect suites 'a b/three' <<END
**
[  */3] FAILED * s  b/three with M=12
the cause
**
Failed: make test ONLY=b/three
  log: build/runs/*/3/log
2 passed, 1 failed
exit: 1
END

# A later run leaves that log, and nothing of its own.
expect suites a <<END
[  1/2] ok * a/*
[  2/2] ok * a/*
2 passed, 0 failed
END
expect cat build/runs/*/*/log <<<'the cause'
expect grep -c . failures <<<2
expect suites 'a a/tw' <<END
There is no test or suite named a/tw.
exit: 1
END
