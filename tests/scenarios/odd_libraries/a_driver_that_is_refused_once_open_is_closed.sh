# A link stub that needs libc shows what it is only by its answers. Left open, it would keep the SONAME.
expect on $LATEST none FAKE_FAIL=cuDriverGetVersion:34 $T/linked-12 cuInit loaded <<<'cuInit: 100'
