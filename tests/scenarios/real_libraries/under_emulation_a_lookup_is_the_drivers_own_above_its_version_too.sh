# each: D in $DRIVERS
source $ROOT/tests/support/lookups.bash
expect differs_from_the_driver $D </dev/null
