expect on 11.0 none CUDASHIM_FALLBACK=emulate $T/linked-12 cuMemAllocAsync,@,1 cudaFree cudaGetLastError <<END
cuMemAllocAsync: 0 0
cudaFree: 801
cudaGetLastError: 801
stderr: cudashim: cudaFree needs *
END
