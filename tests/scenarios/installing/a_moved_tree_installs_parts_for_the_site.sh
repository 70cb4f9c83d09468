installed
cp -a $PREFIX site
expect keep ^Done merged site/bin/cudashim install --yes --into site/lib64/cudashim/store libcudart.so.12 <<<'Done. *'
expect keep '^12 runtime' run site/bin/cudashim info <<<'12 runtime  12.* */cudashim/store/*/cudart-12.*'
