# each: NAME in cudashim cudashim11 cudashim12 cudashim13
# shellcheck disable=SC2034
major=${NAME//[^0-9]/}
for commit in $RELEASE_COMMITS; do
    EARLIER=$T/release-$commit/build
    build_against_earlier ${major:=12} -l:lib$NAME.a -ldl -lpthread
    expect keep ^libcuda needed program

    gives_the_same $major '' ./program
    gives_the_same $major '' LD_PRELOAD=$SHIM ./program
    gives_the_same $major '' $CUDASHIM run -- ./program

    # The old object code also links with today's archive.
    build_against_earlier $major $B/lib/libcudashim$major.a -ldl -lpthread
    gives_the_same $major '' ./program
done
