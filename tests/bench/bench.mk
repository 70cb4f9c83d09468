# `make bench` needs valgrind and GNU time. PYTORCH=DIRECTORY saves it a download of 5 GB.
PYTORCH := $(CACHE)/pytorch
$(T)/bench/calls-12-static: $(T)/bench/calls-12.o $(LIB)/libcudashim12.a
	$(TEST_LINK) $^ $(USE_LIBS)
$(T)/empty.so:
	$(TEST_LINK) -shared -x c /dev/null

.PHONY: bench
bench: all $(addprefix $(T)/,host empty.so releases.sh uses/rmm-11-nvidia \
        bench/calls-12 bench/calls-12-nvidia bench/calls-12-static) \
        $(call fetched,driver-$(NEWEST_DRIVER) $(if $(filter $(CACHE)/pytorch,$(PYTORCH)),pytorch))
	@tests/bench/run.sh $(BUILD) $(CACHE) $(PYTORCH)

# The suite "emulation" holds the calls and the blocks that this prints to their bounds.
$(T)/bench/pools: tests/bench/pools.c tests/bench/clock.h $(LIB)/libcudashim12.a
	$(TEST_LINK) -rdynamic $(filter-out %.h,$^) $(TEST_LIBS)
FIXTURES += $(T)/bench/pools

.PHONY: bench-pools
bench: bench-pools
bench-pools: $(T)/bench/pools $(T)/fake/driver-11.0/libcuda.so.1
	@CUDASHIM_DRIVER=$(abspath $(T))/fake/driver-11.0 CUDASHIM_FALLBACK=emulate $< >$(T)/bench/pools.txt
	@$(AWK) '{ gsub("_", " ", $$1); printf "emulated pools: %-26s %6d: %5.1f driver calls, %5d ns, %5d blocks\n", \
	    $$1, $$2, $$3, $$5, $$4 }' $(T)/bench/pools.txt
