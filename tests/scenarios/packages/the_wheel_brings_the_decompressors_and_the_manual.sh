enter_venv contents $DIST/cudashim-$VERSION-*manylinux_2_17*.whl
package=$(echo $PWD/lib/*/site-packages/cudashim)

repairs_kernels $package/lib
puts_a_front_before_the_driver bin/cudashim
expect keep ^LZ4_decompress_safe$ exports $package/lib/cudashim/liblz4.so.1 <<<LZ4_decompress_safe
expect grep -lr Redistribution $package/licenses/{lz4-c,zstd} <<END
*/lz4-c/LICENSE
*/zstd/LICENSE
END
expect diff -r $B/share share

# Everything else that is installed, but the links that have a runtime's name.
missing() {
    find $B/{bin,include,lib} ! -type d ! -name 'libcudart*' | while read -r file; do
        [[ -e $package/${file#"$B"/} ]] || echo $file
    done
}
expect missing
