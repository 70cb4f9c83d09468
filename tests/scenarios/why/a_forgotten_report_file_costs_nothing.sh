# check's --json takes no file, so people leave it out here too.
program solver 'int main() { return 0; }'
cp solver kept
expect on_machine $CUDASHIM why --json ./solver input <<<$'stderr: cudashim: --json takes a file for the report, *./solver*\nexit: 2'
expect cmp solver kept
expect on_machine $CUDASHIM why --json -- ./solver <<<$'stderr: cudashim: --json takes a file for the report, *\nexit: 2'
expect test ! -e --

# An earlier report is replaced, and so is any file where it is plain what was meant.
for arguments in 'report ./solver' 'report ./solver' 'kept -- ./solver'; do
    expect merged on_machine $CUDASHIM why --json $arguments <<<'**not needed.'
done
expect cmp report kept
