# `make help` lists the targets.

PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
COMPILER ?=
TARGET ?=
KERNEL ?=
FLAGS ?=

HOST_FLAGS := -std=gnu11 -D_GNU_SOURCE -pthread -Wall -Wextra
HOST_LIBS := -ljansson -linih -ldw -lelf -lm
HOST_SOURCES := $(wildcard harness/host/*/*.c harness/common/*.c)
HOST_OBJECTS := $(HOST_SOURCES:%.c=build/host/%.o)

LANECHECK := build/lanecheck
SELECTION = $(if $(TARGET),--target '$(TARGET)') $(if $(KERNEL),--kernel '$(KERNEL)')
ON_KERNELS = kernels --build-dir build/kernels $(SELECTION) $(if $(COMPILER),--cc '$(COMPILER)') $(FLAGS)
LIB_COMPILER = $(or $(COMPILER),gcc)

.PHONY: all help setup check check-matrix bench baseline golden lib peers test lint format \
	install uninstall dist clean

all: $(LANECHECK) ## build build/lanecheck

help: ## list these targets
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1|\2/p' Makefile | awk -F'|' '{ printf "  %-13s %s\n", $$1, $$2 }'
	@echo "TARGET=, KERNEL=, COMPILER= and FLAGS= narrow or extend check, bench and golden."

setup: ## install the packages that are missing
	@scripts/setup.sh

$(LANECHECK): $(HOST_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -pthread -o $@ $^ $(HOST_LIBS)

# In `make -j setup check`, nothing may compile before the libraries are there.
build/host/%.o: %.c | $(filter setup,$(MAKECMDGOALS))
	@mkdir -p $(@D)
	@echo "cc $<"
	@$(CC) $(HOST_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

-include $(HOST_OBJECTS:.o=.d)
