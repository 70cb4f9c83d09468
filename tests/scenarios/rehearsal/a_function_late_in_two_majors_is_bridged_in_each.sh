copy_project
echo 'cudaZzInvented runtime 12.9,13.1 twin=cuEventSynchronize/1' >>project/symbols.list
expect make -s -j"$(nproc)" -C project all build/tests/linked-{12,13} docs/coverage.md

for major in 12 13; do
    expect on $LATEST $major.0 project/build/tests/linked-$major route=cudaZzInvented cudaZzInvented <<END
bridged
cudaZzInvented: 0
END
done
expect grep -c cudaZzInvented project/docs/coverage.md <<<2
