expect in_shell 'unset LD_PRELOAD; ./solver' <<<$'*: 222\nexit: 1'
expect in_shell ./solver <<<'*: 0'

mkdir -p environment/conda-meta
expect in_shell "CONDA_PREFIX=$HERE/environment; $(line_of_clusters conda)"
expect in_shell "unset LD_PRELOAD; $CACHE/conda-tools/bin/micromamba run -r $HERE/mamba -p $HERE/environment ./solver" <<<'*: 0'

TOOLS=$CACHE/jupyter/bin
expect in_shell "$(line_of_clusters Jupyter)" <<<'Installed kernelspec *'
echo 'import subprocess; print(subprocess.getoutput("./solver"))' >cell.py
expect keep ': [0-9]+$' merged in_shell 'unset LD_PRELOAD; jupyter run --kernel=cudashim cell.py' <<<'*: 0'

# The image has nothing of its own, and gets this machine's programs and the tests'.
export TOOLS=$CACHE/apptainer/bin
mkdir -p image/{usr,etc,proc,sys,dev,tmp,"$ROOT"} && ln -st image usr/{bin,lib,lib64}
expect keep ': [0-9]+$' merged in_shell "export APPTAINER_BIND=/usr,$ROOT; $(line_of_clusters Apptainer)" <<<'*: 0'
