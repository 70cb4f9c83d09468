driver first 12.4
driver dropped 13.0 0 0 801
driver good 12.0
path=LD_LIBRARY_PATH=$HERE/first:$HERE/dropped:$HERE/good
open=(open start)

# passed_over SCRIPT PROBLEM
passed_over() {
    echo $1 >first/script
    expect under $path $OPENER "${open[@]}" <<END
$HERE/good/libcuda.so.1: 0
stderr: cudashim: $HERE/first/libcuda.so.1 $2; using $HERE/good/libcuda.so.1
END
}
passed_over -2 'crashes as it starts'
passed_over 804 'needs forward compatibility, which this GPU lacks (error 804)'
passed_over 100 'finds no device (error 100)'
passed_over 803 'does not match the kernel module (error 803)'

# The shim and the loader agree, whichever way led to the first one.
opener with-rpath -Wl,--disable-new-dtags,-rpath,$HERE/first
expect under $path --log quiet ./with-rpath "${open[@]}" <<<"$HERE/good/libcuda.so.1: 0"
for option in --fallback=stub --no-preload --stand-in=driver; do
    for setting in $path CUDASHIM_DRIVER=$HERE/first:$HERE/good; do
        expect under $setting --log quiet $option $T/linked-12 cuInit dlopen=libcuda.so.1 cuInit <<END
cuInit: 0
cuInit: 0
END
    done
done

# One that starts stays, as does one that has no better rival.
for status in 0 999; do
    echo $status >first/script
    expect under $path $OPENER "${open[@]}" <<<"$HERE/first/libcuda.so.1: $status"
done
for status in 100 803; do
    echo $status | tee first/script >good/script
    expect under $path $OPENER "${open[@]}" <<<"$HERE/first/libcuda.so.1: $status"
done
