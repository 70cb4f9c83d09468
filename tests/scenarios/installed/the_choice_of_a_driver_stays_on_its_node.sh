driver machine 12.4
compat 590.48.01 13.0 535,550
kernel_module 550.54.15
node=("$USER_STORE" "$MODULE" LD_LIBRARY_PATH="$HERE/machine" XDG_CACHE_HOME="$HERE/cache" TMPDIR="$HERE")

# Nodes share the home directory, and often TMPDIR.
path=$(run "${node[@]}" $CUDASHIM run /usr/bin/printenv LD_LIBRARY_PATH)
expect echo $path <<<"/tmp/cudashim-*/links/*:$HERE/machine"
kernel_module 535.104.05
expect test "$(run "${node[@]}" $CUDASHIM run /usr/bin/printenv LD_LIBRARY_PATH)" != $path

# What `env` prints may be kept, and used anywhere.
expect keep LD_LIBRARY_PATH run "${node[@]}" $CUDASHIM env
