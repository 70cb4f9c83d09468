odd=$HERE/$'it\'s "$HOME" `x` \\ \n;'
driver machine 12.0
mkdir "$odd"
setup=(XDG_CACHE_HOME="$HERE/cache" CUDASHIM_DRIVER="$HERE/machine" "LD_LIBRARY_PATH=${odd%;}::last")
options=(--fallback Emulate --max-version 11.8 --stand-in 11)
show='/usr/bin/env | /usr/bin/sort'

run "${setup[@]}" $CUDASHIM run "${options[@]}" /bin/sh -c "$show" >by-run
for shell in /bin/sh /bin/bash; do
    run "${setup[@]}" $shell -c "eval \"\$($CUDASHIM env ${options[*]})\"; exec /bin/sh -c '$show'" >by-env
    expect diff by-run <(grep -v -e ^SHLVL= -e ^_= by-env)
done
expect keep ^export run "${setup[@]}" $CUDASHIM env --log quiet <<END
export CUDASHIM_LOG=quiet
export LD_PRELOAD=*
export ASAN_OPTIONS=*
export LD_LIBRARY_PATH=*
export CUDASHIM_DRIVER=*
END
