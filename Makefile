# `make help` lists the targets.

PREFIX ?= /usr/local
# The command mostly waits for QEMU and compilers, and -O2 -g would double the time to build it.
CFLAGS ?= -O1

# One goal is made in parallel. Several run in their order, unless -j is given.
ifeq ($(MAKELEVEL)$(word 2,$(MAKECMDGOALS)),0)
MAKEFLAGS += -j$(shell nproc)
endif

HOST_FLAGS := -std=gnu11 -D_GNU_SOURCE -pthread -Wall -Wextra
HOST_LIBS := -ljansson  -ldw -lelf -lstdc++ -lm
HOST_SOURCES := $(wildcard harness/host/*/*.c harness/host/*/*/*.c harness/model/*.c)
HOST_OBJECTS := $(HOST_SOURCES:%.c=build/host/%.o)

LANECHECK := build/lanecheck
option = $(if $(2),$(1) '$(2)')
ON_KERNELS = kernels --build-dir build/kernels $(call option,--target,$(TARGET)) \
	$(call option,--kernel,$(KERNEL)) $(call option,--cc,$(COMPILER)) $(FLAGS)

# The baseline holds the variants; references and `auto` rows are most of bench's time.
BASELINE := kernels/baseline.json
VARIANTS := --variant '*_neon,*_mve,*_sve2'

CROSS_TARGETS := aarch64 aarch64-sve2 aarch64-v82 armv7 armv8-a32 cortex-m55
comma := ,
LIB_TARGETS = $(or $(subst $(comma), ,$(TARGET)),$(CROSS_TARGETS))
LIB_COMPILERS = $(or $(subst $(comma), ,$(COMPILER)),gcc)

.PHONY: all help setup check check-matrix bench bench-gate baseline golden lib peers test \
	test-backport test-backport-faults lint format install uninstall dist clean

all: $(LANECHECK) ## build build/lanecheck

help: ## list these targets
	@awk -F':.*## ' '/^[a-z-]+:.*## / { printf "  %-21s %s\n", $$1, $$2 }' Makefile
	@echo "TARGET=, KERNEL= and COMPILER= narrow the jobs on kernels/, and FLAGS= adds options."

setup: ## install the packages that are missing
	@scripts/setup.sh

check: $(LANECHECK) ## check the kernel library on every target
	@$(LANECHECK) check $(ON_KERNELS)

check-matrix: $(LANECHECK) ## the same with GCC and Clang, at four optimisation levels
	@$(LANECHECK) check $(ON_KERNELS) $(if $(COMPILER),,--cc gcc,clang) --opt O0,O2,O3,Os

bench: $(LANECHECK) ## count its instructions and model its cycles
	@$(LANECHECK) bench $(ON_KERNELS)

bench-gate: $(LANECHECK) ## fail if a variant costs more than in kernels/baseline.json
	@$(LANECHECK) bench $(ON_KERNELS) $(VARIANTS) --baseline $(BASELINE) --format csv >build/bench.csv

baseline: $(LANECHECK) ## rewrite that baseline
	@$(LANECHECK) bench kernels --build-dir build/kernels $(VARIANTS) --save $(BASELINE)

golden: $(LANECHECK) ## rewrite its stored reference outputs
	@$(LANECHECK) golden $(ON_KERNELS) --update

lib: $(LANECHECK) ## build build/lib/TARGET-COMPILER/liblanekernels.a
	@for target in $(LIB_TARGETS); do for compiler in $(LIB_COMPILERS); do \
		archive=build/lib/$$(basename "$$target" .ini)-$$compiler/liblanekernels.a; \
		$(LANECHECK) lib kernels --build-dir build/kernels --target "$$target" --cc "$$compiler" \
			$(FLAGS) --output "$$archive" && echo "$$archive" || exit; \
	done; done

peers: $(LANECHECK) ## check and benchmark FFmpeg's and x264's NEON code
	@scripts/peers.sh

UNIT_TESTS := $(patsubst tests/unit/%.c,build/unit/%,$(wildcard tests/unit/*_test.c))

test: $(LANECHECK) $(UNIT_TESTS) ## run lanecheck's own tests
	@scripts/test.sh $(UNIT_TESTS)

BACKPORT := build/qemu-backport
UNDER_BACKPORT := LANECHECK_QEMU_DIR="$$PWD/$(BACKPORT)/usr/bin"

$(BACKPORT): | $(AFTER_SETUP)
	@scripts/fetch-packages.sh $@ "$$(dpkg --print-architecture)" -backports qemu-user

test-backport: $(LANECHECK) $(UNIT_TESTS) $(BACKPORT) ## the tests, `check` and `bench-gate` under Debian's backport of QEMU
	@for job in test check bench-gate; do $(UNDER_BACKPORT) $(MAKE) --no-print-directory $$job || exit; done

test-backport-faults: $(LANECHECK) $(BACKPORT) ## only the planted bugs under it
	@$(UNDER_BACKPORT) ARCHITECTURES=aarch64,cortex-m55 bats -f 'planted bug' tests/faults.bats
	@$(UNDER_BACKPORT) bats --filter-tags planted tests/rules.bats tests/audit.bats

# The guest is one translation unit, but its structure shows only file by file.
GUEST_OBJECTS := $(patsubst %.c,build/guest/%.o,$(wildcard harness/generate/*.c harness/guest/*/*.c))

build/guest/%.o: %.c | $(AFTER_SETUP)
	@mkdir -p $(@D)
	@$(CC) $(HOST_FLAGS) -Iharness/include -MMD -MP -c $< -o $@

lint: $(HOST_OBJECTS) $(GUEST_OBJECTS) ## check structure, format, analysis, warnings and shell scripts
	@scripts/layers.sh $^
	@scripts/lint.sh

format: ## reformat the C sources
	@scripts/lint.sh --fix

install: $(LANECHECK) ## install under DESTDIR and PREFIX
	@scripts/install.sh install "$$DESTDIR$$PREFIX"

uninstall: ## remove what `install` put there
	@scripts/install.sh uninstall "$$DESTDIR$$PREFIX"

# Through the environment, so that a path may hold any character.
export PREFIX DESTDIR

dist: ## write build/lanecheck-VERSION.tar.gz
	@scripts/dist.sh

clean: ## remove build/
	rm -rf build

$(LANECHECK): $(HOST_OBJECTS)
	@$(CC) $(CFLAGS) $(LDFLAGS) -pthread -o $@ $^ $(HOST_LIBS)
	@echo "built $@" >&2

# In `make -j setup check`, nothing may compile before the libraries are there.
AFTER_SETUP := $(filter setup,$(MAKECMDGOALS))

build/host/%.o: %.c | $(AFTER_SETUP)
	@mkdir -p $(@D)
	@$(CC) $(HOST_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

UNIT_FLAGS := $(HOST_FLAGS) -g -O1 -fsanitize=address,undefined -fno-sanitize-recover=all
REFERENCES := $(wildcard kernels/*/*ref.c)
# A test takes from this archive what it needs, and may stand in for any whole file of it.
UNIT_SOURCES := $(filter-out %/main.c,$(HOST_SOURCES)) $(wildcard harness/generate/*.c)
UNIT_OBJECTS := $(UNIT_SOURCES:%.c=build/unit/%.o)

$(filter %_reference_test,$(UNIT_TESTS)): build/unit/%_reference_test: tests/unit/%_reference_test.c $(REFERENCES) $(wildcard kernels/*.h kernels/*/*.h) | $(AFTER_SETUP)
	@mkdir -p $(@D)
	@$(CC) $(UNIT_FLAGS) -ffp-contract=off -Ikernels -o $@ $< $(filter kernels/$*/%,$(REFERENCES)) -lcmocka -lm

build/unit/%.o: %.c | $(AFTER_SETUP)
	@mkdir -p $(@D)
	@$(CC) $(UNIT_FLAGS) -Iharness/include -MMD -MP -c $< -o $@

build/unit/harness.a: $(UNIT_OBJECTS)
	@rm -f $@ && $(AR) qcs $@ $^

build/unit/%_test: build/unit/tests/unit/%_test.o build/unit/harness.a
	@$(CC) $(UNIT_FLAGS) -o $@ $^ -lcmocka $(HOST_LIBS)

.SECONDARY: $(UNIT_TESTS:build/unit/%=build/unit/tests/unit/%.o)

-include $(HOST_OBJECTS:.o=.d) $(UNIT_OBJECTS:.o=.d) $(GUEST_OBJECTS:.o=.d) $(wildcard build/unit/tests/unit/*.d)
