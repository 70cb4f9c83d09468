# each: MOMENT in threads fork dlopen outliving constructor atexit destructor
case $MOMENT in
threads | fork | dlopen) processes=$ROUNDS ;;
*) processes=2 ;; # not a race
esac

first_calls() {
    merged on 12.0 12.0 CUDASHIM_FALLBACK=stub CUDASHIM_LOAD=$1 $T/first_calls $MOMENT $T/plugin.so |
        if [[ $MOMENT == fork ]]; then sort -u; else sort; fi # a child of fork warns for itself
}

for ((process = 0; process < processes; process += 2)); do
    for load in lazy eager; do
        expect first_calls $load <<END
cudashim: cudaFuncGetName *
ok
END
    done
done
