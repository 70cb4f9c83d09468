driver machine 12.0
driver toolkit/compat 13.0
setup=(LD_LIBRARY_PATH="$HERE/machine" CUDA_HOME="$HERE/toolkit")
rank() {
    under "${setup[@]}" --compat --log quiet $OPENER open start
}

# One GPU is full, and another process has the next to itself.
echo 0 0 2 46 >toolkit/compat/script
expect rank <<<"$HERE/toolkit/compat/libcuda.so.1: 0"
echo 0 2 801 >toolkit/compat/script
expect rank <<<"$HERE/machine/libcuda.so.1: 0"

# A trial's context would take an exclusive GPU from the rank that it belongs to.
rm toolkit/compat/contexts
echo 0 0 0 0 0 >toolkit/compat/script
touch toolkit/compat/exclusive
four_ranks() {
    for _ in {1..4}; do rank & done | uniq -c | xargs
}
expect four_ranks <<<"4 $HERE/toolkit/compat/libcuda.so.1: 0"
expect find toolkit -name contexts

# Drivers after 13.0 have dropped sm_70.
driver toolkit/compat $LATEST
expect rank <<<"$HERE/machine/libcuda.so.1: 0"
