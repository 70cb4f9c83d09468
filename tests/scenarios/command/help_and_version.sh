expect $CUDASHIM --version <<END
cudashim $VERSION
END
expect $CUDASHIM --help <<END
Usage: *
**
END
for subcommand in info check run install; do
    expect $CUDASHIM $subcommand --help <<END
Usage: cudashim $subcommand *
**
END
done
