wheel nvidia-cuda-nvcc-cu12 12.9.86 nvidia/cuda_nvcc/bin/{ptxas,nvcc}
wheel nvidia-cuda-nvcc-cu12 12.10.1 nvidia/cuda_nvcc/bin/ptxas
wheel nvidia-nvjitlink-cu12 12.9.86 nvidia/nvjitlink/lib/libnvJitLink.so.12
wheel nvidia-cuda-nvcc 13.5.37 nvidia/cu13/bin/{ptxas,nvcc}
wheel nvidia-cuda-nvcc 14.0.1 nvidia/cu14/bin/ptxas
wheel nvidia-nvjitlink 13.5.79 nvidia/cu13/lib/libnvJitLink.so.13
compat 590.48.01 535,550,590
driver machine 12.4
machine=LD_LIBRARY_PATH=$HERE/machine:$CACHE/decompressors/lib

expect fetch $machine <<END
To install in $STORE:
  compat-590.48.01 * MB  cuda-compat-impl from conda-forge
  ptxas-12.10.1 * MB  nvidia-cuda-nvcc-cu12 from PyPI
  nvjitlink-12.9.86 * MB  *
  ptxas-13.5.37 * MB  *
  nvjitlink-13.5.79 * MB  *
Using these files accepts their licences, which are kept beside them:
  compat-590.48.01: NVIDIA's driver licence, *
  ptxas-12.10.1, *: NVIDIA's CUDA licence, *
stderr: cudashim: there is no terminal to ask on; --yes agrees*
exit: 2
END
expect downloads
expect test ! -e $STORE

expect keep ^Done fetch $machine --yes <<<'Done. *'
expect parts <<<'compat-590.48.01 nvjitlink-12.9.86 nvjitlink-13.5.79 ptxas-12.10.1 ptxas-13.5.37'
expect $PARTS/ptxas-13.5.37/bin/ptxas <<<ptxas
expect ls $PARTS/ptxas-13.5.37/bin <<<ptxas
expect cmp driver-590.48.01 $PARTS/compat-590.48.01/lib/libcuda.so.1
expect cat $PARTS/{compat-590.48.01/LICENSE,ptxas-13.5.37/License.txt} <<<$'The licence.\nThe licence.'
run HOME=$HERE/home $CUDASHIM info --json >report
expect json report 'len(j["installed"])' 'j["installed"][0]' <<<"5 $PARTS/ptxas-13.5.37"

downloads >/dev/null
expect drop 'is already in' fetch $machine
expect downloads
kill $SERVER
expect drop 'is already in' fetch $machine
