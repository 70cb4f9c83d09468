expect run $CUDASHIM check --driver 11.0 --runtime=11.0 $T/demo <<END
It cannot run with driver 11.0 and runtime 11.0 as it is, but it can under the shim, with emulation.
**
 1. Upgrade to the CUDA 11.2 runtime, or a later 11.x.
 2. Use the shim. *:
      $CUDASHIM run --fallback emulate -- $T/demo
 3. * forward-compatibility driver, *:
      $CUDASHIM install --driver 11.0 compat
      $CUDASHIM run -- $T/demo
 4. Upgrade to an NVIDIA driver for CUDA 11.2 (460.27.03) or later.
**
exit: 1
END
expect run $CUDASHIM check --driver 11.8 --runtime 12.9 $T/uses/vtkm-12-nvidia <<END
**
 2. On any GPU, replace *vtkm-12-nvidia, which needs CUDA 12, with a build for CUDA 11.
**
exit: 1
END

# exits STATUS FLAG...
exits() {
    expect run $CUDASHIM check $T/demo "${@:2}" <<END
**
exit: $1
END
}
exits 0 --driver 11.2 --runtime 11.2
exits 0 --driver none --runtime 11.8
exits 1 --driver 11.1 --runtime 11.8
exits 1 --driver 12.0 --runtime 12.0
exits 1 --driver 12.0 --runtime None
