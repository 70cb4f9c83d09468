# each: TOOL in modules lmod
init=$(find $CACHE/$TOOL/ -path '*/init/bash' | head -1)
load=$(grep '^module use' $ROOT/docs/clusters.md)
mv shared moved
SITE=$HERE/moved/cudashim
expect keep ': |^/|unset' in_shell "unset LD_PRELOAD; source $init; ./solver || true; $load; ./solver; echo \"\$LD_PRELOAD\"
    command -v cudashim; module unload cudashim; echo \"\${LD_PRELOAD-unset}\"" <<END
*: 222
*: 0
$SITE/lib/cudashim/preload/\$PLATFORM/libcudashim.so.1
$SITE/bin/cudashim
unset
END
expect keep RECORD cat $SITE/share/modulefiles/cudashim/$VERSION <<<'# setenv CUDASHIM_RECORD *'
