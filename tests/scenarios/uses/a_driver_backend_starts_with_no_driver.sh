expect run $T/uses/iree-12 <<END
skipped: CUDA_ERROR_NO_DEVICE
END
