# Seeded: the same 40 choices of driver, runtime and fallback each time.
RANDOM=1
read -ra all <<<$RELEASES
fallbacks=(stub bridge emulate)
for round in {1..40}; do
    driver=${all[RANDOM % ${#all[@]}]} runtime=${all[RANDOM % ${#all[@]}]}
    ((round % 10)) || driver=none
    ((round % 3)) || driver=11.$((round % 2))
    # shellcheck source=tests/support/routes_agree.sh
    source $ROOT/tests/support/routes_agree.sh $driver $runtime ${fallbacks[RANDOM % 3]}
done >routes
expect sort -u routes <<END
bridged
emulated
forwarded
stub
END
