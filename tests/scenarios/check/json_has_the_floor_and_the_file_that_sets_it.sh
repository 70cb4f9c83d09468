library lib/inner.so 'cudaGraphUpload cudaFree' $RUNTIME_11
library outer.so '' -Llib -l:inner.so -Wl,-rpath,'$ORIGIN/lib'
on 11.8 11.8 $CUDASHIM check --json outer.so >report

expect json report 'j["ok"]' <<<True
expect json report 'j["libraries"][1]["needs"]' <<<11.1
expect json report 'len(j["functions"])' <<<2
expect json report 'j["functions"][0]' <<END
{'library': 'runtime', 'major': 11, 'name': 'cudaGraphUpload', 'since': '11.1', 'sets_floor': True, 'without_shim': 'present', 'route': 'forwarded', 'files': ['./lib/inner.so']}
END
