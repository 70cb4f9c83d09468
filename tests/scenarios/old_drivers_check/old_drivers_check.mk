LARGE_SUITES += old_drivers_check
NEEDS_old_drivers_check += $(call fetched,$(OLD_DRIVERS:%=driver-%))
