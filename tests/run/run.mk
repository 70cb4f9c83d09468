# What the suites of `cudashim run` share. helpers.bash here is read by each of them.
$(T)/scripted/driver-%/libcuda.so.1: tests/run/scripted_driver.c $(T)/0/fake_exports.o $(T)/fake.o
	$(call release_map,driver,$*)
	$(call LINK_FAKE,$*) -ldl
$(T)/opener: tests/run/opener.c $(GEN)/flags
	@mkdir -p $(@D)
	$(TEST_LINK) $< $(TEST_LIBS)

RUN_FIXTURES := $(T)/opener $(patsubst %,$(T)/scripted/driver-%/libcuda.so.1,11.0 11.4 12.0 12.4 13.0 $(LATEST))
$(foreach suite,front driver_choice reach harmless private_directory env activate other_libcs,$(eval NEEDS_$(suite) += $(RUN_FIXTURES)))
