# The example of docs/architecture.md, which answers an empty cuMemsetD8_v2 itself.
copy_project
section 'Adding a wrapper' >recipe
sed -i "/^cuMemsetD8_v2 /c $(grep '^cuMemsetD8_v2 ' recipe)" project/symbols.list
sed -n '/^```c/,/^```$/p' recipe | grep -v '^```' >project/shim/serve/wrap/example.c
expect make -s -j"$(nproc)" -C project all build/tests/linked-12
program=project/build/tests/linked-12

# Its group is in use on a driver that lacks some capability.
expect on 12.0 none FAKE_TRACE=3 $program cuMemsetD8_v2,1,2,3 cuMemsetD8_v2,1,2,0 <<END
driver 12.0: cuMemsetD8_v2(1 2 3)
cuMemsetD8_v2: 0
cuMemsetD8_v2: 0
END
expect run LD_LIBRARY_PATH=$CACHE/driver-12.0/lib $program lookup=cuMemsetD8,12000,0 lookup=cuMemsetD16,12000,0 <<END
cuMemsetD8 at 12000: 0, cuMemsetD8_v2 in libcudashim.so.1
cuMemsetD16 at 12000: 0, cuMemsetD16_v2 in libcuda.so.1
END

# Elsewhere the function is left alone.
expect on $LATEST none FAKE_TRACE=3 $program cuMemsetD8_v2,1,2,0 <<END
driver $LATEST: cuMemsetD8_v2(1 2 0)
cuMemsetD8_v2: 0
END
