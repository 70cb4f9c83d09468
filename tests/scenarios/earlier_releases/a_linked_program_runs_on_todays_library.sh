# each: NAME in cudashim cudashim11 cudashim12 cudashim13 :cudashim/link/0.so
# The plain name is 12 in this build. The last is what it gave where there was no toolkit.
major=${NAME//[^0-9]/}
for commit in $RELEASE_COMMITS; do
    EARLIER=$T/release-$commit/build
    build_against_earlier ${major:=12} -l$NAME
    expect keep ^libcuda needed program <<<libcudashim.so.1

    gives_the_same $major $EARLIER/lib ./program
    gives_the_same $major $B/lib ./program
    gives_the_same $major '' $CUDASHIM run -- ./program
done
