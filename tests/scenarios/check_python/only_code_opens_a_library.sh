extension $SITE/solver/_core.abi3.so cudaFree $(real_runtime 12.4)
mkdir -p $SITE/nvidia/cuda_runtime/lib
cp $(real_runtime 12.4) $SITE/nvidia/cuda_runtime/lib
for text in '# ctypes.CDLL and dlopen("libcudart.so.12") are not needed.' \
    '"""We used to call dlopen or ctypes.CDLL("libcudart.so.12")."""'; do
    printf '%s\n' "$text" 'from . import _core' >$SITE/solver/__init__.py
    is_foretold off-path 'cannot open shared object' "$(importing solver)" -m solver
done

# The command of `make install` calls python3 to read that, and says so where there is none.
check_with $CUDASHIM
is_foretold off-path 'cannot open shared object' "$(importing solver)" $SITE/solver
machine_adds PATH=/nowhere
expect checked $SITE/solver <<END
stderr: cudashim: python3, which check needs for Python's files, failed: No such file or directory
exit: 2
END
