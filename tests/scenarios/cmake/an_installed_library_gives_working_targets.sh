# Each in a prefix of its own.
cmake_build $CONSUMER/installed library -DCMAKE_PREFIX_PATH=$B -DCMAKE_INSTALL_PREFIX=$PWD/prefix
quietly cmake --install library
cmake_build $CONSUMER/user user "-DCMAKE_PREFIX_PATH=$PWD/prefix;$B"
for name in {SHARED,STATIC}-{PRIVATE,PUBLIC} embedded; do
    starts_on_the_oldest user/bin/$name $B/lib
done
