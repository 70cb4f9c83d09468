offered=()
for branch in 470 495 510 515 520 525 530 535 545 550 555 560 565 570 575 580; do
    fetch --yes --driver $branch compat >answer || grep -q '^No forward' answer
    # Now the plan names the one that is in the store.
    fetch --dry-run --driver $branch compat >answer || grep -q '^No forward' answer
    part=$(sed -n 's/ is already in .*//p' answer)
    [[ $part ]] || continue
    offered+=("$branch")
    expect keep driver readelf -p .note.cuda.fwd_compatibility $PARTS/$part/lib/libcuda.so.1 <<<"*\"driver\":[*$branch*]*"
    expect grep -qi nvidia $PARTS/$part/LICENSE
done
expect echo "${offered[@]}" <<<'*535*550*570 575 580'

# The command reads the same notes, and the real drivers load through its links.
kernel_module 550.54.15
expect keep compat-59[05] run HOME=$HERE/home $MODULE $CUDASHIM info <<END
**
*compat-595.* is not for this kernel module's branch
*compat-590.* (cudashim install) finds no device (error 100)
END
