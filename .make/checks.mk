# Tests and the linter.

SUPPORT_SOURCES := $(wildcard tests/support/*.c)
TEST_SOURCES := $(wildcard tests/*/test_*.c)
TEST_PROGRAMS := $(TEST_SOURCES:%.c=$(BUILD)/%)
C_FILES := $(wildcard include/*/*.h lib/*/*.[ch] lib/*/*/*.[ch] cli/*.[ch] cli/*/*.[ch] tests/*/*.[ch] docs/examples/*.c)
CXX_FILES := $(wildcard tests/*/*.[ch]pp docs/examples/*/*.cpp)
PYTHON := sh .make/python.sh
SANITIZERS := -DSWARD_DEBUG -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
STRICT := -O0 -Wextra -Werror
FUZZ_SECONDS := 300

# At its default depth the analyser takes seven times as long; `make lint TIDY_DEPTH=` has that.
TIDY_DEPTH := -Xclang -analyzer-config -Xclang max-nodes=15000
# It cannot tell that a failed assertion ends a test.
TIDY_TESTS := --checks=-clang-analyzer-*

.PHONY: fresh-docs pictures test test-programs sanitize races test-slurm same-bits cross fuzz lint format tidy

test:
	@$(NEED) install build draw test peers
	@$(AGAIN) all test-programs
	@$(PYTHON) tests/run.py $(BUILD) $(TEST_PROGRAMS)

test-programs: $(TEST_PROGRAMS) $(BUILD)/locale/de_DE.UTF-8 $(BUILD)/tests/docs/reference \
               $(BUILD)/tests/formats/encode_png \
               $(BUILD)/npm/node_modules/gltf-validator

sanitize:
	@$(MAKE) --no-print-directory test BUILD=$(BUILD)/sanitize CFLAGS='-O1 -g1 $(SANITIZERS)'

races:
	@$(NEED) install build test
	@$(AGAIN) -s BUILD=$(BUILD)/races CFLAGS='-O1 -g1 -fsanitize=thread' ONE_FILE=1 HAS_PNG= all $(BUILD)/races/tests/world/test_threads
	@sh tests/cross/races.sh $(BUILD)/races

test-slurm:
	@$(NEED) install build draw slurm
	@$(AGAIN) all
	@sh tests/slurm/run.sh $(BUILD)

same-bits:
	@$(NEED) install build draw test clang
	@sh tests/cross/same_bits.sh $(BUILD) '$(STRICT)'
	@sh tests/cross/hostile_flags.sh $(BUILD)

cross:
	@$(NEED) install build clang mingw cross wasm
	@sh tests/cross/platforms.sh $(BUILD)
	@sh tests/cross/windows.sh $(BUILD)

fuzz:
	@$(NEED) install build draw test clang fuzz
	@$(AGAIN) -s all $(BUILD)/tests/fuzz/seed_corpus
	@$(AGAIN) -s BUILD=$(BUILD)/fuzz CC=clang CFLAGS='-O1 -g $(SANITIZERS) -fsanitize=fuzzer-no-link' \
	    $(patsubst %.c,$(BUILD)/fuzz/%,$(wildcard tests/fuzz/fuzz_*.c))
	@sh tests/fuzz/run.sh $(BUILD) $(FUZZ_SECONDS) $(PARTS)

$(BUILD)/obj/tests/%.o: TEST_FLAGS := -Itests -Icli

$(BUILD)/tests/%: $(BUILD)/obj/tests/%.o $(SUPPORT_SOURCES:%.c=$(BUILD)/obj/%.o) $(BUILD)/libsward.a
	@mkdir -p $(@D)
	$(LINK) $^ -lcmocka $(LIBRARIES) -o $@

$(BUILD)/tests/fuzz/fuzz_%: $(BUILD)/obj/tests/fuzz/fuzz_%.o $(BUILD)/obj/tests/fuzz/fuzz.o \
                            $(filter-out %/main.o,$(CLI_OBJECTS)) $(BUILD)/libsward.a
	@mkdir -p $(@D)
	$(LINK) -fsanitize=fuzzer $^ $(CLI_LIBRARIES) $(LIBRARIES) -o $@

# A decimal-comma locale of the tests' own. Where there is no localedef, the system has one.
$(BUILD)/locale/de_DE.UTF-8:
	@mkdir -p $@
	! command -v localedef >/dev/null || [ "$$(uname)" != Linux ] || localedef -i de_DE -f UTF-8 $@

# Khronos's own validator, which no system packages.
$(BUILD)/npm/node_modules/gltf-validator:
	npm install --silent --no-save --ignore-scripts --prefix $(BUILD)/npm gltf-validator@2.0.0-dev.3.10

lint:
	@$(NEED) install build draw test lint clang mingw peers bind
	@clang-format --dry-run --Werror $(C_FILES) $(CXX_FILES)
	shellcheck -x .ci/run .make/*sh tests/*/*.sh docs/*/*.sh lib/bindings/*/*.sh tests/bindings/*/*.sh
	$(PYTHON) -m pyflakes .make lib tests docs
	MYPYPATH=lib/bindings $(PYTHON) -m mypy --strict --cache-dir $(BUILD)/mypy $(wildcard .make/*/*.py lib/bindings/*.py lib/bindings/*/*.py)
	@$(AGAIN) -s lint-js lint-playground
	@$(AGAIN) -s all BUILD=$(BUILD)/gcc-O0 CC=gcc CFLAGS='$(STRICT)' ONE_FILE=1
	@$(AGAIN) -s all BUILD=$(BUILD)/clang-O0 CC=clang CFLAGS='$(STRICT)'
	@$(AGAIN) -s -k tidy

# The vector kernels are read as the widest back end, and by the files that share their formulas
# as scalar code.
tidy: $(patsubst %,$(BUILD)/tidy/%.ok,$(filter %.c %.cpp,$(C_FILES) $(CXX_FILES)))

$(BUILD)/tidy/%.cpp.ok: %.cpp .clang-tidy $(filter %.hpp,$(CXX_FILES))
	clang-tidy --quiet --checks=-misc-non-private-member-variables-in-classes $< -- -std=c++17 $(TIDY_DEPTH) \
	    -Iinclude -isystem /usr/include/bullet 2>/dev/null
	@mkdir -p $(@D) && touch $@

$(BUILD)/tidy/%.ok: % .clang-tidy $(filter %.h,$(C_FILES))
	clang-tidy --quiet $(if $(filter tests/%,$<),$(TIDY_TESTS)) $< -- $(LANGUAGE) $(FOUND_CPPFLAGS) $(TIDY_DEPTH) \
	    $(if $(filter cli/% lib/bindings/%,$<),-Icli,-Ilib -Itests -Icli) \
	    $(if $(filter %_simd.c,$<),$(FLAGS_$(lastword $(BACK_ENDS)))) 2>/dev/null
	@mkdir -p $(@D) && touch $@

format:
	clang-format -i $(C_FILES) $(CXX_FILES)

$(BUILD)/tests/docs/reference $(BUILD)/tests/formats/encode_png: $(BUILD)/%: $(BUILD)/obj/%.o $(BUILD)/libsward.a
	@mkdir -p $(@D)
	$(LINK) $^ $(LIBRARIES) -o $@

fresh-docs: $(BUILD)/tests/docs/reference
	$< > docs/scene-keys.md

pictures: playground-site
	@$(NEED) install build draw test art browser
	@$(AGAIN) all
	sh docs/pictures/make.sh $(BUILD)
