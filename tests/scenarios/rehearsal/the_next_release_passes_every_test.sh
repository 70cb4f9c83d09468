follow_recipe $NEXT
expect grep -c cudaRehearsed project/docs/coverage.md <<<1

# The link stub stands for the release's packages, as if it had been fetched.
echo "link-stub-$NEXT conda invented" >>project/tests/packages.list
install -D toolkit/lib/stubs/libcuda.so project/.cache/link-stub-$NEXT/lib/libcuda.so.1
touch project/.cache/link-stub-$NEXT/fetched

# With none of this run's own settings, and only the end of its output, which names what failed.
make_test() {
    env -i PATH="$PATH" make -s -j"$(nproc)" -C project test 2>&1 | tail -20
}
expect make_test <<END
**
* passed, 0 failed
END

# The tests took the release up, and a program for it starts on the one before.
export FAKE=project/build/tests/fake
program=project/build/tests/linked-${NEXT%.*}
expect on $NEXT $NEXT $program route=cudaRehearsed route=cuRehearsed since=cudaRehearsed <<END
forwarded
forwarded
$(number $NEXT)
END
expect on $LATEST $LATEST CUDASHIM_LOG=quiet $program cudaRehearsed <<<'cudaRehearsed: 801'
