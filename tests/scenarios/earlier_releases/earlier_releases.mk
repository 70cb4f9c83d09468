# Releases 0.1.0, 0.2.0 and 0.3.0, built from the project's history. What was made with them runs on today's.
RELEASE_COMMITS := 29a24ac f3a18b2 d2ad445
TEST_VARIABLES += RELEASE_COMMITS
LARGE_SUITES += earlier_releases
NEEDS_earlier_releases = $(RELEASE_COMMITS:%=$(T)/release-%/build/lib/libcudashim.so.1) $(NEEDS_preload)

$(T)/release-%/build/lib/libcudashim.so.1:
	git cat-file -e $* || { echo "The suite earlier_releases needs commit" \
	    "$*: run it in a full clone (git fetch --unshallow)." >&2; false; }
	rm -rf $(T)/release-$* && mkdir -p $(T)/release-$*
	git archive $* | tar -x -C $(T)/release-$*
	$(MAKE) -C $(T)/release-$* BUILD=build CUDA_MAJOR=12 WERROR= HAS_LIBELF=
