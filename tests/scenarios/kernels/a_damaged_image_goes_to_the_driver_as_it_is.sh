for method in lz4 zstd; do
    image corrupt.fatbin ptx:75:9.5:$method:corrupt
    expect loads module=corrupt.fatbin <<END
module: 200
stderr: cudashim: * cannot be repaired: it is damaged. *
END
done

image huge.fatbin ptx:75:9.5:zstd:huge
expect loads module=huge.fatbin <<END
module: 200
stderr: cudashim: * cannot be repaired: it claims more than 1 GiB. *
END

# The strict driver reads none of these past their first header, so a crash would be the shim's.
image whole.fatbin ptx:75:9.5:large cubin:75:large ptx:80:9.5:large
for size in 16 40 96 5000 1045200; do
    head -c $size whole.fatbin >cut.fatbin
    expect loads STRICT_QUIET=1 module=cut.fatbin module-file=cut.fatbin register=cut.fatbin launch <<END
module: 200
module-file: 200
register: 0
launch: 200
END
done
expect loads module-file=missing.ptx <<<'module-file: 301'
