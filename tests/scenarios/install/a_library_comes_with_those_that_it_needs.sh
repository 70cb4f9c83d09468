wheel nvidia-cusparse-cu12 12.5.1 nvidia/cusparse/lib/libcusparse.so.12
wheel nvidia-nvjitlink-cu12 12.9.86 nvidia/nvjitlink/lib/libnvJitLink.so.12
wheel nvidia-nccl-cu13 2.27.3 nvidia/nccl/lib/libnccl.so.2
wheel nvidia-cuda-nvrtc-cu11 11.8.89 nvidia/cuda_nvrtc/lib/libnvrtc.so.11.2

expect keep ^Done fetch --yes libcusparse.so.12: <<<'Done. *'
expect keep ^Done fetch --yes --driver 580 libnccl.so.2 <<<'Done. *'
expect drop . fetch --yes libnvrtc.so.11.1 <<END
stderr: cudashim: nvidia_cuda_nvrtc_cu11-11.8.89-* holds no libnvrtc.so.11.1
exit: 2
END
expect parts <<<'cusparse-12.5.1 nccl-2.27.3+cu13 nvjitlink-12.9.86'
expect find $STORE -name .compiler-only
