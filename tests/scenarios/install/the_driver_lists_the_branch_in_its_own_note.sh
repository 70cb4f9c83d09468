compat 575.57.08 535,550,560,575
compat 590.44.01 535,550,590
compat 590.48.01 535,550,590
compat 595.45.04 535,580,595
compat 610.43.02 580,610

# The installer knows nothing of 610 until it has read the note, and it does that once.
expect drop 'icence' fetch --yes --driver 550 compat <<END
To install in $STORE:
  compat-610.43.02 * (if its note lacks branch 550: 590.48.01)
Driver 610.43.02 does not list branch 550, and is not kept.
Done. *
END
expect downloads <<<'cuda-compat-impl-610.43.02 cuda-compat-impl-590.48.01'
expect fetch --yes --driver 550 compat <<<'compat-590.48.01 is already in *'
expect fetch --yes --driver 470 compat <<END
No forward-compatibility driver: conda-forge has no newer one for kernel branch 470. *
exit: 1
END
expect downloads

expect keep 'error 35' fetch --yes --driver 560 --driver 13.0 compat <<<'*branch 560 * CUDA 12, * error 35.'
expect parts <<<'compat-575.57.08 compat-590.48.01 compat-610.43.02'

# The kernel module decides, and not the library.
driver machine 12.0
kernel_module 535.104.05
expect keep ' MB' fetch $MODULE LD_LIBRARY_PATH=$HERE/machine --dry-run compat <<<'  compat-595.45.04 *'
