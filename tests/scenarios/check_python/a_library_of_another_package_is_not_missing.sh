framework host 12.4
extension $SITE/operators.abi3.so 'host_call cudaFree' $SITE/host/lib/libhost.so $(real_runtime 12.4)
is_fine "$(importing 'host, operators')" -m host -m operators
is_broken import-order 'cannot open shared object' "$(importing operators)" -m operators
advises "$(importing 'host, operators')"

# Also with the command that knows no Python.
check_with $CUDASHIM
is_fine "$(importing 'host, operators')" $SITE/operators.abi3.so
expect keep ^Note checked $SITE/operators.abi3.so <<END
Note: operators takes libhost.so from $SITE/host/lib: host loads that first.
END

rm -r $SITE/host
is_broken missing-library 'cannot open shared object' "$(importing operators)" $SITE/operators.abi3.so
