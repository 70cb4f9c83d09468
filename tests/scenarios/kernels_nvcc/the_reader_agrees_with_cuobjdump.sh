cuobjdump=$CACHE/nvcc-$NEW_NVCC_RELEASE/bin/cuobjdump
for file in "$NEW"/*.fatbin "$K"/12/answer.fatbin; do
    $cuobjdump --all-fatbin --list-elf --list-ptx $file 2>remarks |
        sed -En 's/^(ELF|PTX) file.*\.(sm_\w+)\.\w+$/\L\1 \2/p' | sort >theirs
    $K/list_entries $file >entries
    expect grep -q sm_ theirs </dev/null
    expect diff theirs <(cut -d' ' -f1,2 entries | sort) </dev/null

    $cuobjdump --all-fatbin --dump-ptx $file | sed -En 's/^\.version (.)\.(.)/[\1,\2]/p' >versions
    expect diff versions <(sed -n 's/^ptx .* //p' entries) </dev/null
done
