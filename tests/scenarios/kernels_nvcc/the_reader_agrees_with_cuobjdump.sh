for file in "$NEW"/*.fatbin "$K"/12/answer.fatbin; do
    $CACHE/nvcc-$NEW_NVCC_RELEASE/bin/cuobjdump --all-fatbin --dump-ptx $file | awk '
        /^Fatbin/ { kind = $2 } /^arch/ { architecture = $3 }
        /^code version/ { print kind, architecture (kind == "ptx" ? " " $4 : "") }' | sort >theirs
    $K/list_entries $file | sort >ours
    expect grep -q sm_ theirs </dev/null
    expect diff theirs ours </dev/null
done
