image large.fatbin ptx:75:9.5:zstd:large
grows() {
    keep ^heap loads STRICT_QUIET=1 module=large.fatbin heap "$@" | cut -d' ' -f2 | xargs
}
expect grows module=large.fatbin heap link=large.fatbin heap <<<'0 0 0'
expect grows library=large.fatbin heap unload heap <<<'0 10 -10'
expect grows runtime-library=large.fatbin heap runtime-unload heap <<<'0 10 -10'
expect grows register=large.fatbin launch heap unregister heap <<<'0 10 -10'
