quietly make -C $ROOT dist DIST=$PWD
cmake_build $CONSUMER/installed 'a build' -DSHIM_SOURCE=$PWD/cudashim-$VERSION.tar.gz \
    -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_C_FLAGS=-O0
quietly cmake --install 'a build' --prefix "$PWD/a prefix"
rm -r 'a build'

# The user has no toolkit, so the major is the one that the library was built for.
cmake_build $CONSUMER/user user "-DCMAKE_PREFIX_PATH=$PWD/a prefix" \
    -DCMAKE_DISABLE_FIND_PACKAGE_CUDAToolkit=ON
for name in {SHARED,STATIC}-{PRIVATE,PUBLIC} embedded; do
    starts_on_the_oldest user/bin/$name
done
expect 'a prefix/bin/cudashim' --version <<<"cudashim $VERSION"
