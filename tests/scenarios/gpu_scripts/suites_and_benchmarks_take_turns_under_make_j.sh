# each: GOAL in test-gpu bench-gpu bench
cat >jobs.mk <<END
one two: ; @mkdir $PWD/busy && sleep 0.3 && rmdir $PWD/busy
END
# -o names the goal without running it.
expect make -s -j2 -C $ROOT -f Makefile -f $PWD/jobs.mk BUILD=$PWD/build -o $GOAL $GOAL one two
