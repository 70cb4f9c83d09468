later_versions() {
    find $B/lib -type f -name '*.so*' -size +1k -exec readelf -VW {} + 2>/dev/null |
        grep -o 'Name: GLIBC_[^ ]*' | sort -u | grep -Ev 'GLIBC_2\.([0-9]|1[0-7])(\.|$)'
}
expect later_versions <<<'exit: 1'
expect keep GLIBC_2.2.5 readelf -VW $SHIM <<<'**Name: GLIBC_2.2.5**'
