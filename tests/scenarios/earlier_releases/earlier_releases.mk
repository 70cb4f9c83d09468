# Release 0.1.0, built from the project's history. Programs linked against it run on today's library.
FIRST_RELEASE_COMMIT := 29a24ac
LARGE_SUITES += earlier_releases
NEEDS_earlier_releases += $(T)/first-release/build/lib/libcudashim.so.1

$(T)/first-release/build/lib/libcudashim.so.1:
	git cat-file -e $(FIRST_RELEASE_COMMIT) || { echo "The suite earlier_releases needs commit" \
	    "$(FIRST_RELEASE_COMMIT): run it in a full clone (git fetch --unshallow)." >&2; false; }
	rm -rf $(T)/first-release && mkdir -p $(T)/first-release
	git archive $(FIRST_RELEASE_COMMIT) | tar -x -C $(T)/first-release
	$(MAKE) -C $(T)/first-release BUILD=build CUDA_MAJOR=12 WERROR= HAS_LIBELF=
