enter_venv paths $DIST/cudashim-$VERSION-*manylinux_2_17*.whl
run_paths() {
    # readelf fails for the files that are not ELF.
    { find bin/cudashim lib/*/site-packages/cudashim -type f -exec readelf -d {} + 2>/dev/null || true; } |
        sed -n 's/.*PATH.*\[\(.*\)]/\1/p' | tr : '\n' | sort -u
}
expect drop '^\$ORIGIN' run_paths
expect keep ORIGIN run_paths <<<'$ORIGIN**'
