# make          build/libsward.a and build/sward
# make demo     installs what is missing, runs a scene, and leaves its output in out/demo
# make test     installs what is missing and runs the tests
# make install  into PREFIX [/usr/local], under DESTDIR; also make uninstall and make dist
# make bench    speed, as ratios measured in one run
# The other checks are listed in docs/architecture.md.
#
# BUILD=folder keeps another configuration apart; CC, CFLAGS, CPPFLAGS and LDFLAGS work as usual.
# ONE_FILE=1 compiles the library from its amalgamation, which is much faster without optimisation.

BUILD ?= build
CFLAGS ?= -O2 -g1

# These come after the user's flags, because the bits depend on them.
EXACT := -ffp-contract=off -fno-fast-math -fno-math-errno -fno-tree-vectorize -fno-tree-slp-vectorize
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wno-missing-field-initializers
LANGUAGE := -std=c11 -D_GNU_SOURCE -Iinclude

COMMA := ,
MACHINE := $(shell $(CC) -dumpmachine 2>/dev/null)
IS_MINGW := $(findstring mingw,$(MACHINE))
IS_WASM := $(filter wasm%,$(MACHINE))
HAS_WASM_SIMD := $(if $(IS_WASM),$(shell $(CC) $(CFLAGS) -dM -E -x c /dev/null | grep __wasm_simd128__))
BACK_ENDS := scalar $(if $(filter x86_64%,$(MACHINE)),sse2 avx2) \
                    $(if $(filter aarch64% arm64%,$(MACHINE)),neon) \
                    $(if $(HAS_WASM_SIMD),wasm)
FLAGS_sse2 := -DSIMD_SSE2
# gcc does not align Windows' stack for the vectors that it spills.
FLAGS_avx2 := -DSIMD_AVX2 -mavx2 $(if $(IS_MINGW),-Wa$(COMMA)-muse-unaligned-vector-move)
FLAGS_neon := -DSIMD_NEON
FLAGS_wasm := -DSIMD_WASM

# Homebrew's folders are not on the compiler's paths.
BREW := $(if $(findstring darwin,$(MACHINE)),$(shell brew --prefix 2>/dev/null))
FOUND_CPPFLAGS := $(if $(BREW),-isystem $(BREW)/include) $(CPPFLAGS)
FOUND_LDFLAGS := $(if $(BREW),-L$(BREW)/lib) $(LDFLAGS)

THREADS := $(if $(IS_WASM)$(IS_MINGW),,-pthread)
PLATFORM := $(if $(IS_WASM),,$(if $(IS_MINGW),-DSWARD_BUILD_SHARED,-fPIC -fvisibility=hidden)) $(THREADS)
EXE := $(if $(IS_MINGW),.exe)

COMPILE = $(CC) $(LANGUAGE) $(FOUND_CPPFLAGS) $(WARNINGS) $(CFLAGS) $(EXACT) $(PLATFORM) -MMD -MP
LINK = $(CC) $(CFLAGS) $(FOUND_LDFLAGS) $(if $(IS_WASM),-Wl$(COMMA)-z$(COMMA)stack-size=1048576) $(THREADS)
LIBRARIES := -lcjson -lm

# Only the command line uses libpng, to draw and to read PNG files; without it the rest still builds.
HAS_PNG := $(shell $(CC) $(FOUND_CPPFLAGS) -include png.h -E -x c /dev/null >/dev/null 2>&1 && echo yes)
CLI_FLAGS := $(if $(HAS_PNG),,-DSWARD_WITHOUT_PNG)
CLI_LIBRARIES := $(if $(HAS_PNG),-lpng)

NEED = CC='$(CC)' CPPFLAGS='$(FOUND_CPPFLAGS)' sh .make/need.sh

SIMD_SOURCES := $(wildcard lib/*/*_simd.c)
# The bindings are hosts, and no part of the library.
LIB_SOURCES := $(filter-out $(SIMD_SOURCES) lib/bindings/%,$(wildcard lib/*/*.c lib/*/*/*.c))
CLI_SOURCES := $(wildcard cli/*.c cli/*/*.c)
LIB_OBJECTS := $(LIB_SOURCES:%.c=$(BUILD)/obj/%.o) \
               $(foreach end,$(BACK_ENDS),$(SIMD_SOURCES:%.c=$(BUILD)/obj/%.$(end).o))
ifdef ONE_FILE
LIB_OBJECTS := $(BUILD)/obj/$(BUILD)/amalgamation/sward.o
endif
CLI_OBJECTS := $(CLI_SOURCES:%.c=$(BUILD)/obj/%.o)
CORES := $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
# The + hands make's job slots on, as it would for a recipe that names $(MAKE) itself.
AGAIN = +$(MAKE) --no-print-directory $(if $(findstring jobserver,$(MAKEFLAGS)),,-j$(CORES))

.PHONY: all demo clean FORCE
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/libsward.a $(BUILD)/sward$(EXE)

demo:
	@$(NEED) install build draw
	@$(AGAIN) all
	$(BUILD)/sward run fixtures/valley.json --out out/demo --every 600 --trace out/demo/valley.trace
	$(BUILD)/sward draw fixtures/valley.json --every 600 --show zones -o out/demo/valley.png
	$(BUILD)/sward export fixtures/valley.json --frame 420 --area 15,20,45,45 -o out/demo/valley.obj
	@echo; echo "Snapshots, a trace, pictures and a mesh are in out/demo:"; ls out/demo

clean:
	rm -rf $(BUILD) out

# Rewritten only when the flags change, so that objects of two configurations never mix.
$(BUILD)/flags: FORCE
	@mkdir -p $(@D)
	@[ "$$(cat $@ 2>/dev/null)" = '$(COMPILE) $(CLI_FLAGS) $(LINK)' ] || \
	    { $(NEED) check build && echo '$(COMPILE) $(CLI_FLAGS) $(LINK)' > $@; }

$(BUILD)/libsward.a: $(LIB_OBJECTS)
	rm -f $@
	$(AR) qcs $@ $^
	$(DROP_EXPORTS)

$(BUILD)/sward$(EXE): $(CLI_OBJECTS) $(BUILD)/libsward.a
	$(LINK) $^ $(CLI_LIBRARIES) $(LIBRARIES) -o $@

# The command line sees the public headers alone.
$(BUILD)/obj/cli/%.o: cli/%.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(COMPILE) -Icli $(CLI_FLAGS) -c $< -o $@

$(BUILD)/obj/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(COMPILE) -Ilib $(TEST_FLAGS) -c $< -o $@

define back_end
$(BUILD)/obj/%.$(1).o: %.c $(BUILD)/flags
	@mkdir -p $$(@D)
	$$(COMPILE) -Ilib $$(TEST_FLAGS) $$(FLAGS_$(1)) -c $$< -o $$@
endef
$(foreach end,$(BACK_ENDS),$(eval $(call back_end,$(end))))

include .make/install.mk .make/checks.mk .make/amalgamation.mk .make/bindings.mk .make/windows.mk .make/csharp.mk .make/web.mk \
        .make/playground.mk .make/bench.mk

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
