asker stranded $FAKE/runtime-12.4/libcudart.so.12
machine LD_LIBRARY_PATH=$FAKE/driver-12.4
expect answer sh -c './stranded; rm -rf "$TMPDIR"/*' <<<'0 failed missing-library'

expect answer sh -c './stranded; rm -rf "$TMPDIR"' <<<'0 no-cause'
expect json report 'j["verdict"]' <<<'The program exited with 0, but the record of this run was removed *'

# A login shell may still name the directory of an earlier job.
expect answer ./stranded <<<'0 failed missing-library'
