driver machine 11.0
setup=LD_LIBRARY_PATH=$HERE/machine
late="CDLL('libcuda.so.1'); cudashim.activate(fallback='emulate'); print(hasattr(CDLL('libcuda.so.1'), 'cuMemAllocAsync'))"

merged python $setup "$late" >message || true
expect sed -n '/^RuntimeError/,$p' message <<END
RuntimeError: cudashim.activate() came too late: $HERE/machine/libcuda.so.1 is already loaded. *
  export CUDASHIM_FALLBACK=emulate LD_PRELOAD=*
For one notebook kernel, *
  "env": {*},
END

# Either line cures it, with the call left where it is.
line=$(grep '^  export' message)
eval "assignments=(${line#*export})"
expect python $setup "${assignments[@]}" "$late" <<<True
sed -n 's/^  \("env".*\),$/{\1}/p' message >kernel.json
mapfile -t assignments < <(json kernel.json '"\n".join(map("=".join, j["env"].items()))')
expect python $setup "${assignments[@]}" "$late" <<<True
