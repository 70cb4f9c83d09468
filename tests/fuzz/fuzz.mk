# libFuzzer targets. `make fuzz` runs each for FUZZ_SECONDS, from seeds that the tests build.
FUZZERS := settings search_paths elf_reader elf_walk images
FUZZ_SECONDS := 600
FUZZ := $(BUILD)/fuzz
FUZZ_FLAGS := -O1 -g -fsanitize=address,undefined -fno-sanitize=function -fno-sanitize-recover=all

$(T)/fuzz-%: tests/fuzz/%.c $(filter-out %/cli/main.o,$(CLI)) $(CORE) $(OBJ)/0/entries/archive.o
	$(TEST_LINK) -Wno-missing-field-initializers -fsanitize=fuzzer $^

.PHONY: fuzz fuzzers $(FUZZERS:%=fuzz-%)
fuzz: $(FUZZERS:%=fuzz-%)
fuzzers: $(T)/demo $(T)/plugin.so $(call fake_runtime,11.2) $(call fetched,decompressors) \
        $(T)/kernels/new/grouped.fatbin
	$(MAKE) BUILD=$(FUZZ) CC=clang CFLAGS='$(FUZZ_FLAGS) -fsanitize=fuzzer-no-link' LDFLAGS= \
	    $(FUZZERS:%=$(FUZZ)/tests/fuzz-%)
	mkdir -p $(FUZZ)/seeds && cd $(FUZZ)/seeds && head -c 20000 /etc/ld.so.cache > cache && \
	    printf emulate > keyword && printf 11.2.3 > release && printf '$$ORIGIN/a:./:/b//' > paths
	echo 'void cuInit(void), cudaFree(void); void cudaGetExportTable(void) { cuInit(); cudaFree(); }' | \
	    $(CC) -x c - -x none -shared -fPIC -nostartfiles -s -o $(FUZZ)/seeds/small $(call fake_runtime,11.2) \
	    -Wl,-z,noseparate-code,-z,norelro,-rpath,'$$ORIGIN/a',-soname,libcudart.so.12,--default-symver,--hash-style=both
	cp $(T)/kernels/new/grouped.fatbin $(FUZZ)/seeds
	for file in image.ptx image.fatbin; do CACHE=$(CACHE) python3 tests/kernels/make_image.py \
	    $(FUZZ)/seeds/$$file ptx:75:9.5 ptx:90a:8.8:lz4 ptx:100f:9.0:zstd cubin:75:zstd || exit; done
	CACHE=$(CACHE) python3 tests/kernels/make_image.py $(FUZZ)/seeds/later.fatbin ptx:120a:9.0
	strip -o $(FUZZ)/seeds/program $(T)/demo
$(FUZZERS:%=fuzz-%): fuzz-%: fuzzers
	mkdir -p $(FUZZ)/corpus/$*
	$(FUZZ)/tests/fuzz-$* -seed=1 -max_total_time=$(FUZZ_SECONDS) -timeout=10 -close_fd_mask=1 \
	    -max_len=$(if $(filter settings,$*),64,20000) -artifact_prefix=$(FUZZ)/$*- \
	    $(FUZZ)/corpus/$* $(FUZZ)/seeds > $(FUZZ)/$*.log 2>&1 || { tail -40 $(FUZZ)/$*.log; false; }
	@echo "$*: $$(tail -1 $(FUZZ)/$*.log)"
