# each: D in $OLD_DRIVERS_WITH_LOOKUP
source $ROOT/tests/support/lookups.bash
expect differs_from_the_driver $D </dev/null
