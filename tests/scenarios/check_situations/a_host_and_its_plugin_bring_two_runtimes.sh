machine LD_LIBRARY_PATH=$REAL_DRIVER
# host FILE RELEASE: opens the plugin.
host() {
    program $1 "void *dlopen(); char *dlerror();
        int main() { return dlopen(\"$HERE/app/plugin.so\", 2) ? 0 : puts(dlerror()); }" \
        $(real_runtime $2) -ldl -Wl,-rpath,$CACHE/cuda-$2/lib
}
user app/plugin.so cudaMemcpyBatchAsync $(real_runtime 12.8) -Wl,-rpath,$CACHE/cuda-12.8/lib
host app/host 12.4
for arguments in 'app/host app/plugin.so' 'app/plugin.so app/host'; do
    is_broken old-library 'undefined symbol' app/host $arguments
    advises "LD_PRELOAD=$(real_runtime 12.8)* app/host" "$CUDASHIM run -- app/host"
done
expect json report 'j["causes"][0]["text"]' <<<'*wins because app/host loads it first, *'

# That they share a directory does not prove that the host opens the plugin.
is_doubted old-library 'undefined symbol' app/host app
advice_cures app/host

# The host's newer runtime serves a plugin that would find an older one, or none.
host app/host 12.9
for run_path in $CACHE/cuda-12.4/lib /nowhere; do
    user app/plugin.so cudaMemcpyBatchAsync $(real_runtime 12.8) -Wl,-rpath,$run_path
    is_fine app/host app
done

# Two programs share nothing.
user two/old cudaFree $(real_runtime 12.4) -Wl,-rpath,$CACHE/cuda-12.4/lib
user two/new cudaMemcpyBatchAsync $(real_runtime 12.8) -Wl,-rpath,$CACHE/cuda-12.8/lib
is_fine 'two/old && two/new' two
