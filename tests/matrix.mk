# `make test-all`: the same suites over other builds, and the suites that need large downloads.
HARDENED := -O2 -g -flto -D_FORTIFY_SOURCE=2 -fstack-protector-strong
HARDENED_LINK := -Wl,--as-needed,-z,now,-z,relro
SYSROOT = $(OLD_GLIBC)/x86_64-conda-linux-gnu/sysroot

VARIANTS := aarch64 clang hardened glibc-2.17 address thread valgrind
BUILD_aarch64 := CC=aarch64-linux-gnu-gcc CFLAGS='-O2 -mbranch-protection=standard'
BUILD_clang := CC=clang CFLAGS='$(HARDENED) -fcf-protection' LDFLAGS=$(HARDENED_LINK)
BUILD_hardened := CFLAGS='$(HARDENED) -fcf-protection' LDFLAGS=$(HARDENED_LINK)
BUILD_glibc-2.17 = $(OLD_GLIBC_TOOLS) PROGRAM_LDFLAGS='-Wl,--disable-new-dtags \
    -Wl,-rpath,$(SYSROOT)/lib64,--dynamic-linker,$(SYSROOT)/lib64/ld-linux-x86-64.so.2'
BUILD_address := CFLAGS='-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all'
BUILD_thread := CFLAGS='-O1 -g -fsanitize=thread'

RUN_aarch64 := LAUNCHER='qemu-aarch64 -L /usr/aarch64-linux-gnu'
# The leak check crashes on a live thread's dynamic TLS unless it leaves that alone.
RUN_address := TOOL_OPTIONS=ASAN_OPTIONS=verify_asan_link_order=0:intercept_tls_get_addr=0
RUN_thread := TOOL_OPTIONS=TSAN_OPTIONS=die_after_fork=0:atexit_sleep_ms=0:suppressions=$(CURDIR)/tests/support/tsan.supp
# Valgrind's clean-up of libc crashes in a program that the loader stopped before libc started.
RUN_valgrind := LAUNCHER='valgrind -q --error-exitcode=99 --fair-sched=yes --run-libc-freeres=no'

LIBRARY_SUITES := forwarding stubs search settings attaching dlsym twins stress
SUITES_aarch64 = $(LIBRARY_SUITES) real_aarch64
SUITES_clang = $(LIBRARY_SUITES) kernels exhaustion abi
SUITES_hardened = $(LIBRARY_SUITES) kernels exhaustion abi
SUITES_glibc-2.17 = $(LIBRARY_SUITES) exhaustion
SUITES_address = $(filter-out attaching,$(LIBRARY_SUITES)) kernels $(C_SUITES)
SUITES_thread := forwarding stress kernels bridges_11 emulation_11
SUITES_valgrind := forwarding stress

.PHONY: $(VARIANTS:%=test-%) suites-of-variant test-packages test-trials
test-aarch64: $(call fetched,aarch64-12.3)
test-glibc-2.17: $(call fetched,glibc-2.17)
$(VARIANTS:%=test-%): test-%: $(T)/scenarios $(HEADERS)
	$(MAKE) suites-of-variant BUILD=$(BUILD)/$* $(BUILD_$*) VARIANT=$* SCENARIO_RUNNER=$(T)/scenarios
# The sanitizers cannot live with the address randomisation of some kernels.
suites-of-variant: SUITE_LAUNCHER := setarch -R
suites-of-variant: LINKERS := bfd
suites-of-variant: ROUNDS := $(if $(filter valgrind,$(VARIANT)),2,20)
VARIANT_PROGRAMS = $(if $(filter $(C_SUITES),$(SUITES_$(VARIANT))),$(C_PROGRAMS))
suites-of-variant: fixtures $$(VARIANT_PROGRAMS) $$(foreach suite,$$(SUITES_$$(VARIANT)),$$(NEEDS_$$(suite)))
	@echo '== $(VARIANT)'; $(RUN_$(VARIANT)) \
	    $(call run_suites,$(SUITES_$(VARIANT)),$(VARIANT_PROGRAMS) $(SCENARIO_RUNNER))

test-packages:
	$(MAKE) test ONLY='installing packages'
test-trials:
	$(MAKE) test ONLY=trials

# Each part runs whatever became of the others. A source archive has no history to build 0.1.0 from.
# The rehearsal has the longest test, and starts first so that no core idles at the end.
LEFT_OUT = $(shell git cat-file -e $(firstword $(RELEASE_COMMITS)) 2>/dev/null || echo earlier_releases)
test-all: export FAILURE_LIST := $(abspath $(BUILD))/failures.txt
test-all:
	@$(if $(LEFT_OUT),echo 'Not run: $(LEFT_OUT) needs a full git clone.')
	@mkdir -p $(BUILD) && : >$(FAILURE_LIST)
	@part() { $(MAKE) "$$@" || echo "  in: make $$*" >>$(FAILURE_LIST); }; \
	part test-prototypes test-layout gpu-programs; \
	part test ALL=yes; \
	for variant in $(VARIANTS); do part test-$$variant; done; \
	part test ALL=yes ONLY='$(filter-out $(LEFT_OUT),rehearsal $(filter-out rehearsal,$(LARGE_SUITES)))'
	@! grep '' $(FAILURE_LIST)

.PHONY: abi-record
abi-record: all
	tests/abi/describe.sh $(BUILD) > tests/abi/record.txt
