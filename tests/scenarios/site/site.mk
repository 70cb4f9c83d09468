# The modulefile, and the lines of docs/clusters.md that need no scheduler.
LARGE_SUITES += site
NEEDS_site = $(NEEDS_preload) $(call fetched,lmod modules apptainer jupyter conda-tools)
NEEDS_site += $(addprefix $(GEN)/installed/,$(DESCRIPTION_FILES) $(MODULEFILE))
