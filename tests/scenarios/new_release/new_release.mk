NEEDS_new_release += $(HEADERS) $(call fetched,cuda-$(NEWEST_DRIVER) driver-$(NEWEST_DRIVER))
