installed
for name in cudashim cudashim11; do
    cc $DEMO -include cudashim.h \
        $(PKG_CONFIG_PATH=$PREFIX/lib64/pkgconfig pkg-config --cflags --libs $name)
    expect env LD_LIBRARY_PATH=$PREFIX/lib64:$OLD_RUNTIME ./a.out <<<"$STARTED"
done
expect env LD_LIBRARY_PATH=$OLD_RUNTIME $PREFIX/bin/cudashim run -- $T/demo <<<"$STARTED"
expect grep -c "cudashim $VERSION" $PREFIX/share/man/man1/cudashim.1 <<<1
