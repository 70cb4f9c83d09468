expect drop '^lib(dl|pthread|[a-z]*san)\.so|^ld-linux' needed $SHIM <<END
libc.so.6
END
