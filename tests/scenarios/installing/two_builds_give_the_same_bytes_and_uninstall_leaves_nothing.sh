unpack one
unpack other
make -s -j3 -C one install "DESTDIR=$PWD/one root"
make -s -j5 -C other install "DESTDIR=$PWD/other root"
expect diff -r --no-dereference 'one root' 'other root'

make -s -C one uninstall "DESTDIR=$PWD/one root"
expect find 'one root' ! -type d -o -name '*cudashim*'
