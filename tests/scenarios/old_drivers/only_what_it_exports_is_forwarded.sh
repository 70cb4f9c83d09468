# each: D in $OLD_DRIVERS
driver=$CACHE/driver-$D/lib
expect run LD_LIBRARY_PATH=$driver $T/linked-11 library=0 <<END
$(number $D) $driver/libcuda.so.1
END

names driver >listed
run LD_LIBRARY_PATH=$driver $T/linked-11 $(sed 's/^/route=/' listed) >routes
paste listed routes | awk '$2 == "forwarded" { print $1 }' >forwarded
expect diff forwarded <(exports $driver/libcuda.so.1 | grep '^cu[A-Z]')
