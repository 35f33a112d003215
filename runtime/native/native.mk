# Builds the native core in place, one object file at a time. The Makefile includes it.
# `pip install` builds it through hatch_build.py instead.
NATIVE_PYTHON ?= $(firstword $(wildcard $(DEV)/bin/python) $(PYTHON))
NATIVE_CONFIG := $(shell $(NATIVE_PYTHON) -c "import sysconfig as s; \
	print(s.get_config_var('EXT_SUFFIX'), s.get_path('include'))")
NATIVE_SUFFIX := $(word 1,$(NATIVE_CONFIG))
NATIVE_SOURCES := $(wildcard runtime/native/*.c)
NATIVE_HEADERS := $(wildcard runtime/native/*.h)
NATIVE_BUILD ?= build/native$(basename $(NATIVE_SUFFIX))
NATIVE ?= runtime/stubgen_runtime/_native$(NATIVE_SUFFIX)
NATIVE_FLAGS ?= -O3 -DNDEBUG
NATIVE_OBJECTS := $(NATIVE_SOURCES:runtime/native/%.c=$(NATIVE_BUILD)/%.o)
NATIVE_LINK := -shared $(if $(findstring darwin,$(NATIVE_SUFFIX)),-undefined dynamic_lookup)

.PHONY: native
native:
	@$(MAKE) --silent --jobs 4 $(NATIVE)

# A running process may have the old file mapped, so it is replaced and not rewritten.
$(NATIVE): $(NATIVE_OBJECTS) $(NATIVE_HEADERS)
	$(CC) $(NATIVE_LINK) $(NATIVE_FLAGS) $(NATIVE_OBJECTS) -o $(NATIVE_BUILD)/linked
	mv $(NATIVE_BUILD)/linked $@

$(NATIVE_BUILD)/%.o: runtime/native/%.c
	@mkdir -p $(@D)
	$(CC) -std=c11 -g -fPIC -fvisibility=hidden -Wall -Wextra -Werror $(NATIVE_FLAGS) \
		-isystem $(word 2,$(NATIVE_CONFIG)) -MMD -MP -c $< -o $@

-include $(NATIVE_OBJECTS:.o=.d)

# A copy of the runtime, whose core has ASan, UBSan and assertions. Python itself is not
# instrumented, so ASan is preloaded, and Python is made to allocate through it. ASan
# must find libstdc++ as it starts, or it aborts when tvm-ffi throws an exception.
SANITIZED := build/sanitized
SANITIZED_TESTS ?= tests/native
SANITIZED_PYTEST = PYTHONPATH=$(abspath $(SANITIZED)) PYTHONMALLOC=malloc \
	LD_PRELOAD="$$($(CC) -print-file-name=libasan.so) libstdc++.so.6" \
	ASAN_OPTIONS=detect_leaks=0:malloc_context_size=6 UBSAN_OPTIONS=print_stacktrace=1 \
	$(DEV)/bin/pytest -q --capture=sys
FUZZ_SECONDS ?= 180

.PHONY: sanitized test-sanitized fuzz
sanitized: $(DEV)/installed
	rm -rf $(SANITIZED)
	mkdir -p $(SANITIZED)
	cp -Rp runtime/stubgen_runtime $(SANITIZED)
	rm -f $(SANITIZED)/stubgen_runtime/_native.*.so
	$(MAKE) -s native NATIVE_BUILD=$(NATIVE_BUILD)-sanitized \
		NATIVE=$(SANITIZED)/stubgen_runtime/$(notdir $(NATIVE)) \
		NATIVE_FLAGS="-O1 -fno-omit-frame-pointer -fsanitize=address,undefined \
			-fno-sanitize-recover=all"

test-sanitized: sanitized
	$(SANITIZED_PYTEST) -n auto $(SANITIZED_TESTS)

fuzz: sanitized
	JSON_FUZZ_SECONDS=$(FUZZ_SECONDS) $(SANITIZED_PYTEST) -s --timeout=0 \
		tests/native/test_storage.py::test_damaged_json
