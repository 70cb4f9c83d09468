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
