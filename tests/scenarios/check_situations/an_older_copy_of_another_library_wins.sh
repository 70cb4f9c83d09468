# each: CASE in libnvidia-ml.so.1:nvml:plain libnccl.so.2:nccl:plain libcublas.so.12:cublas:versioned libcudnn.so.9:cudnn:versioned
IFS=: read -r name prefix style <<<$CASE
[[ $style == plain ]] || flags=-Wl,--default-symver
library old/$name "int ${prefix}Early() {}" $flags
library new/$name "int ${prefix}Early() {} int ${prefix}Late() {}" $flags
user program "${prefix}Early ${prefix}Late" new/$name

machine LD_LIBRARY_PATH=$HERE/new:$HERE/old
works ./program
expect checked program <<<'It can run here.**'

machine LD_LIBRARY_PATH=$HERE/old:$HERE/new
is_broken old-library "undefined symbol: ${prefix}Late" ./program program
advises "LD_LIBRARY_PATH=$HERE/new:* ./program"
expect words 'map(j["causes"][0].get, ("names", "in_use", "better"))' <<END
['${prefix}Late'] $HERE/old/$name $HERE/new/$name
END

# LD_LIBRARY_PATH does not come before an RPATH.
user program ${prefix}Late new/$name -Wl,--disable-new-dtags,-rpath,$HERE/old
is_broken old-library "undefined symbol: ${prefix}Late" ./program program
advises "LD_PRELOAD=$HERE/new/$name* ./program"
