image newer.ptx ptx:75:9.3
chosen() {
    keep '^  ptxas|new PTX' loads "$@" module=newer.ptx
}
while read -r variable place; do
    rm -rf home
    fake_ptxas home/$place 13.3
    expect chosen $variable=$PWD/home/ <<<'  ptxas 13.3 -arch=sm_90'
    expect chosen $variable=home CUDASHIM_LOG=quiet <<<'*new PTX 9.0: 0'
done <<END
CUDASHIM_PTXAS .
CUDASHIM_PTXAS bin
XDG_DATA_HOME cudashim/$(uname -m)/ptxas-13.3.1/bin
XDG_DATA_HOME cudashim/nvidia/cu13/bin
HOME .local/share/cudashim/$(uname -m)/ptxas-13.3.1/bin
HOME .local/share/cudashim/nvidia/cu13/bin
VIRTUAL_ENV lib/python3.12/site-packages/nvidia/cuda_nvcc/bin
CONDA_PREFIX bin
CUDA_HOME bin
PATH .
END
fake_ptxas . 13.5
expect chosen PATH=:.:./ <<<'*new PTX 9.0: 0'

# A program's own environment need not be activated.
mkdir -p venv/bin && cp $K/loads-13 venv/bin
fake_ptxas venv/lib/python3.12/site-packages/nvidia/cu13/bin 13.4
expect keep ptxas strict 13.0 $NEWEST_13 $PWD/venv/bin/loads-13 module=newer.ptx <<<'  ptxas 13.4 *'

# The newest of the driver's major goes first, and one that cannot read the PTX is never tried.
for release in 12.9 13.2 13.3 13.4 14.0; do
    fake_ptxas $release $release
done
all=$(echo $PWD/1* | tr ' ' :)
expect chosen PATH=$all <<<'  ptxas 13.4 -arch=sm_90'
expect chosen PATH=$all CUDASHIM_PTXAS=" $PWD/13.3/ptxas"$'\r' <<<'  ptxas 13.3 -arch=sm_90'
echo "echo \"ptxas fatal   : Value 'sm_90' is not defined for option 'gpu-name'\"; exit 1" >ptxas.hook
expect chosen PATH=$all <<END
  ptxas 13.4 -arch=sm_90
  ptxas 13.3 -arch=sm_90
*new PTX 9.0: 0
END
rm ptxas.hook
expect keep '^  ptxas' strict 12.4 12.0 PATH=$all $K/loads-12 module=newer.ptx
