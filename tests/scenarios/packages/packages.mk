LARGE_SUITES += packages
NEEDS_packages += $(T)/demo conda-example wheel $(call fetched,cuda-11.0)
NEEDS_packages += $(NEEDS_kernels) $(T)/opener
NEEDS_packages += $(T)/nvidia-12
