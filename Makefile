# `make help` lists the targets.

PREFIX ?= /usr/local
# The command mostly waits for QEMU and compilers, and -O2 would take three times as long to build.
CFLAGS ?= -Og

# One goal is made in parallel. Several run in their order, unless -j is given.
ifeq ($(MAKELEVEL)$(word 2,$(MAKECMDGOALS)),0)
MAKEFLAGS += -j$(shell nproc)
endif

HOST_FLAGS := -std=gnu11 -D_GNU_SOURCE -pthread -Wall -Wextra
HOST_LIBS := -ljansson -ldw -lelf -lstdc++ -lm
HOST_SOURCES := $(wildcard harness/host/*/*.c harness/host/*/*/*.c harness/model/*.c)
OBJECT_DIR := build/host
HOST_OBJECTS := $(HOST_SOURCES:%.c=$(OBJECT_DIR)/%.o)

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

FULL_PARTS := test-dist test-sanitized test-matrix test-slow analyse test-debian test-new-qemu test-sme2

.PHONY: all help setup check check-matrix bench bench-gate baseline golden lib peers test \
	test-units test-full $(FULL_PARTS) lint format install uninstall dist clean

# In `make -j setup check`, nothing may compile before the libraries are there.
AFTER_SETUP := $(filter setup,$(MAKECMDGOALS))

all: $(LANECHECK) ## build build/lanecheck

help: ## list these targets
	@awk -F':.*## ' '/^[a-z-]+:.*## / { printf "  %-15s %s\n", $$1, $$2 }' Makefile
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

UNIT_DIR := build/unit
UNIT_TESTS := $(patsubst tests/unit/%.c,$(UNIT_DIR)/%,$(wildcard tests/unit/*_test.c))

test: $(LANECHECK) $(UNIT_TESTS) ## the quick tests of lanecheck itself
	@scripts/test.sh quick tests/*.bats $(UNIT_TESTS)

test-units: $(UNIT_TESTS) ## only the unit tests among them
	@scripts/test.sh quick $(UNIT_TESTS)

test-full: ## every test: the eight targets below
	@failed=; for part in $(FULL_PARTS); do \
		echo "== make $$part"; $(MAKE) --no-print-directory $$part || failed="$$failed $$part"; \
	done; echo "test-full: $${failed:+failed:}$${failed:-passed}"; [ -z "$$failed" ]

test-dist: ## `make test` in the unpacked `make dist` archive
	@work=$$(mktemp -d) && trap 'rm -rf "$$work"' EXIT && \
		tar -xf "$$(scripts/dist.sh)" -C "$$work" --strip-components=1 && \
		$(MAKE) --no-print-directory -C "$$work" test

test-sanitized: ## the unit tests, with the address and undefined-behaviour sanitizers
	@$(MAKE) --no-print-directory test-units OBJECT_DIR=build/sanitized UNIT_DIR=build/sanitized \
		CFLAGS='-g -O1 -fsanitize=address,undefined -fno-sanitize-recover=all'

test-matrix: ## `check-matrix` with few cases
	@$(MAKE) --no-print-directory check-matrix FLAGS='--cases 20'

test-slow: $(LANECHECK) ## the slow bats tests: many seeds, more targets, installing, every library build
	@scripts/test.sh full tests/*.bats

analyse: ## clang-tidy's static analyser
	@scripts/lint.sh --analyse

test-debian: ## `make setup check test test-slow` on a bare Debian 13; needs root or sudo
	@scripts/bare-debian.sh trixie env SEEDS=2 make setup check test test-slow

# The baseline holds for this system's compilers, so only QEMU comes from Debian 13. It is static.
NEW_QEMU := build/qemu-trixie

$(NEW_QEMU): | $(AFTER_SETUP)
	@scripts/fetch-packages.sh $@ "$$(dpkg --print-architecture)" trixie qemu-user

test-new-qemu: $(NEW_QEMU) ## `bench-gate` under Debian 13's QEMU
	@LANECHECK_QEMU_DIR="$$PWD/$(NEW_QEMU)/usr/bin" $(MAKE) --no-print-directory bench-gate

# The QEMU of Debian 12 and 13 has no SME2.
SME2_QEMU := build/qemu-sme2

$(SME2_QEMU)/bin/qemu-aarch64:
	@command -v micromamba >/dev/null || { echo "test-sme2: install micromamba, which fetches conda-forge's QEMU" >&2; exit 2; }
	@micromamba create --quiet --yes --prefix "$$PWD/$(SME2_QEMU)" --override-channels --channel conda-forge \
		qemu-execve-aarch64=10.2.2
	@ln -s qemu-execve-aarch64 $@

test-sme2: $(LANECHECK) $(SME2_QEMU)/bin/qemu-aarch64 ## the target aarch64-sme2, under conda-forge's QEMU; needs micromamba
	@LANECHECK_QEMU_DIR="$$PWD/$(SME2_QEMU)/bin" scripts/test.sh sme2 tests/sme2.bats

# The guest is one translation unit, but its structure shows only file by file.
GUEST_OBJECTS := $(patsubst %.c,build/guest/%.o,$(wildcard harness/generate/*.c harness/guest/*/*.c harness/probe/*.c))

build/guest/%.o: %.c | $(AFTER_SETUP)
	@mkdir -p $(@D)
	@$(CC) $(HOST_FLAGS) -Iharness/include -MMD -MP -c $< -o $@

lint: $(HOST_OBJECTS) $(GUEST_OBJECTS) ## check layers, format, clang-tidy, warnings and shell scripts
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

# The command is compiled a folder at a time, which takes half as long as file by file.
FOLDER_OBJECTS := $(patsubst %/,$(OBJECT_DIR)/%.folder.o,$(sort $(dir $(HOST_SOURCES))))

.SECONDEXPANSION:
$(OBJECT_DIR)/%.folder.o: % $$(wildcard $$*/*.c) | $(AFTER_SETUP)
	@mkdir -p $(@D)
	@$(CC) $(HOST_FLAGS) -Iharness/include $(CPPFLAGS) $(CFLAGS) -MMD -MP -pipe \
		$(addprefix -include ,$(wildcard $*/*.c)) -c -xc /dev/null -o $@

$(LANECHECK): $(FOLDER_OBJECTS)
	@$(CC) $(CFLAGS) $(LDFLAGS) -pthread -o $@ $^ $(HOST_LIBS)
	@echo "built $@" >&2

$(OBJECT_DIR)/%.o: %.c | $(AFTER_SETUP)
	@mkdir -p $(@D)
	@$(CC) $(HOST_FLAGS) -Iharness/include $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

# A unit test takes what it needs from an archive of the command's own objects and the case
# generator's. It may stand in for any whole file of the archive.
UNIT_SOURCES := $(filter-out %/main.c,$(HOST_SOURCES)) $(wildcard harness/generate/*.c)
UNIT_OBJECTS := $(UNIT_SOURCES:%.c=$(OBJECT_DIR)/%.o)
TEST_OBJECTS := $(UNIT_TESTS:$(UNIT_DIR)/%=$(OBJECT_DIR)/tests/unit/%.o)
.SECONDARY: $(TEST_OBJECTS)

$(UNIT_DIR)/harness.a: $(UNIT_OBJECTS)
	@mkdir -p $(@D) && rm -f $@ && $(AR) qcs $@ $^

$(UNIT_DIR)/%_test: $(OBJECT_DIR)/tests/unit/%_test.o $(UNIT_DIR)/harness.a
	@$(CC) $(CFLAGS) $(LDFLAGS) -pthread -o $@ $^ -lcmocka $(HOST_LIBS)

REFERENCES := $(wildcard kernels/*/*ref.c)

$(filter %_reference_test,$(UNIT_TESTS)): $(UNIT_DIR)/%_reference_test: tests/unit/%_reference_test.c \
		$(REFERENCES) $(wildcard kernels/*.h kernels/*/*.h) | $(AFTER_SETUP)
	@mkdir -p $(@D)
	@$(CC) $(HOST_FLAGS) $(CFLAGS) -ffp-contract=off -Ikernels -o $@ $< \
		$(filter kernels/$*/%,$(REFERENCES)) -lcmocka -lm

-include $(patsubst %.o,%.d,$(sort $(FOLDER_OBJECTS) $(HOST_OBJECTS) $(UNIT_OBJECTS) $(TEST_OBJECTS) $(GUEST_OBJECTS)))
