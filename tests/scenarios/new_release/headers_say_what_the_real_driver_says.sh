awk -v release=$NEWEST_DRIVER '$2 != "driver" || $3 != release' $ROOT/symbols.list | tee by_headers >by_driver
expect symbols add by_driver $CACHE/driver-$NEWEST_DRIVER <<END
added cu**
END
symbols add by_headers $CACHE/cuda-$NEWEST_DRIVER/include >log
expect diff by_driver by_headers
