# each: LOADER in module module-file fatbinary looked-up library-file runtime-library runtime-library-file link link-files
image text.ptx ptx:75:9.5
for method in plain lz4 zstd; do
    image $method.fatbin cubin:75 ptx:75:9.5:$method ptx:100:9.5:$method
done

for file in text.ptx *.fatbin; do
    expect keep "^$LOADER:" strict 13.0 $NEWEST_13 $K/loads-13-nvidia $LOADER=$file <<<"$LOADER: 222"
    expect keep "^$LOADER:" loads CUDASHIM_FALLBACK=stub $LOADER=$file <<<"$LOADER: 222"
    expect drop 'cuInit|cubin' loads $LOADER=$file <<END
  sm_90 gets new PTX 9.0: 0
$LOADER: 0
END
done
