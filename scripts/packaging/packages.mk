# The conda packages and the wheel, in $(DIST). Both run on glibc 2.17. Their tools come from the cache.
OLD_GLIBC := $(abspath $(CACHE)/glibc-2.17)
OLD_GLIBC_CC := $(OLD_GLIBC)/bin/x86_64-conda-linux-gnu-gcc
OLD_GLIBC_TOOLS := CC=$(OLD_GLIBC_CC)
RATTLER_BUILD = env -u MAKEFLAGS $(CACHE)/conda-tools/bin/rattler-build build --output-dir $(DIST)/conda

.PHONY: conda conda-example wheel
conda: dist $(call fetched,conda-tools)
	rm -rf $(DIST)/conda
	CUDASHIM_VERSION=$(VERSION) CUDASHIM_ARCHIVE=$(abspath $(DIST)/cudashim-$(VERSION).tar.gz) \
	    $(RATTLER_BUILD) --recipe scripts/packaging/conda
conda-example: conda $(call fetched,cuda-11.8)
	CUDA_HOME=$(abspath $(CACHE)/cuda-11.8) $(RATTLER_BUILD) --recipe scripts/packaging/conda-example

# auditwheel checks the symbol versions, and gives the wheel its manylinux tag. The libraries
# that it must leave out are those that `cudashim run` supplies: a link to the driver, the runtimes and the shim.
# conda's compiler gives every file its own directory as a run path, unless it is given gcc's own specs.
wheel: $(call fetched,venv glibc-2.17 decompressors)
	rm -rf $(DIST)/unrepaired && mkdir -p $(DIST)/unrepaired
	$(OLD_GLIBC_CC) -dumpspecs > $(DIST)/unrepaired/specs
	env -u MAKEFLAGS $(OLD_GLIBC_TOOLS) LDFLAGS=-specs=$(abspath $(DIST))/unrepaired/specs \
	    CUDASHIM_DECOMPRESSORS=$(abspath $(CACHE)/decompressors) \
	    $(PYTHON) -m pip wheel --quiet --no-deps --wheel-dir $(DIST)/unrepaired .
	PATH=$(abspath $(CACHE)/venv/bin):$$PATH auditwheel repair --exclude libcudashim-driver.so \
	    --exclude 'libcudart.so.*' --exclude libcudashim.so.1 --plat manylinux_2_17_x86_64 --only-plat \
	    --wheel-dir $(DIST) $(DIST)/unrepaired/*.whl
	rm -r $(DIST)/unrepaired
