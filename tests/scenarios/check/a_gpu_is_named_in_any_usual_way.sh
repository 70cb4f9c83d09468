for gpu in sm_90 SM90 9.0 90 ' 9.0a ' compute_90 '90,sm_90' $'sm_90\r'; do
    expect keep ^It run $CUDASHIM check --driver 12.0 --runtime 11.8 --arch "$gpu" $T/demo <<<'* and sm_90.'
done
expect keep ^It run $CUDASHIM check --driver 12.8 --runtime 11.8 --arch '7.5;12.0' --arch 100f $T/demo <<END
* sm_75, sm_120 and sm_100.
END
for gpu in '' ',' 9 h100 sm_ 9.00 90x -90 99999999999999999999; do
    expect run $CUDASHIM check --arch "$gpu" $T/demo <<END
stderr: cudashim: --arch takes a GPU, such as sm_90, 9.0 or 90, not '$gpu'
exit: 2
END
done
expect run $CUDASHIM check --runtime 11.0 --runtime 11.0 --runtime 11.8 $T/demo <<END
stderr: cudashim: --runtime takes one release of each major, not 11.0 and 11.8: check them in turn
exit: 2
END
expect run $CUDASHIM check --fail-on never $T/demo <<END
stderr: cudashim: --fail-on takes missing, stub or doubt, not 'never'
exit: 2
END
expect run $CUDASHIM check -m absent <<END
stderr: cudashim: /*python3* finds no file of a module named 'absent'
exit: 2
END
expect run PATH=/nowhere $CUDASHIM check -m torch <<END
stderr: cudashim: python3, which check needs for Python's files, failed: No such file or directory
exit: 2
END
