driver machine 13.0
command="import sys; sys.argv = ['cudashim', 'env']; cudashim._run_command()"
python LD_LIBRARY_PATH=$HERE/machine "$command" >plain
expect grep -c LD_PRELOAD plain <<<1
expect python LD_LIBRARY_PATH=$HERE/machine "cudashim.activate(); $command" <plain
