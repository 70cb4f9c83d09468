expect drop '^_[a-z]' exports $T/plugin-static.so <<END
work
END
expect keep '[Cc][Uu][Dd][Aa]' readelf -d $T/plugin-static.so
