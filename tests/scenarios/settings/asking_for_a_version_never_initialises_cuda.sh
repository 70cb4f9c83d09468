# On 11.x the runtime's own query would. The fakes print such a query only when it fails.
watched='FAKE_TRACE=0 FAKE_FAIL=cudaRuntimeGetVersion:3'
expect on $LATEST 11.2 $watched $T/linked-11 library=11 <<<'11020 *'
expect on $LATEST 12.3 $watched $T/linked-12 library=12 <<END
runtime 12.3: cudaRuntimeGetVersion()
12030 *
END
