# Building for Windows with MinGW. docs/windows.md has the other ways.

ifdef IS_MINGW
# These tools have the same prefix as the archiver.
OBJCOPY ?= $(AR:ar=objcopy)
WINDRES ?= $(AR:ar=windres)

# The DLL and the archive are made from the same objects. The archive loses their export
# directives, or else every program that linked it would export sward's functions.
DROP_EXPORTS = $(OBJCOPY) --remove-section .drectve $@

$(BUILD)/sward.exe: $(BUILD)/obj/cli/manifest.o

# A program's manifest is resource 1 of type 24.
$(BUILD)/obj/cli/manifest.o: cli/platform/sward.manifest
	@mkdir -p $(@D)
	echo '1 24 "$<"' | $(WINDRES) -o $@
endif

MINGW := x86_64-w64-mingw32

.PHONY: windows

# On Debian or Ubuntu, makes sward.dll and sward.exe in $(BUILD)/windows, with cJSON linked in.
windows:
	@$(NEED) install build mingw
	@sh tests/cross/dependencies.sh $(BUILD)/cross
	@$(AGAIN) $(BUILD)/windows/cJSON.o
	@$(AGAIN) all shared BUILD=$(BUILD)/windows CC=$(MINGW)-gcc AR=$(MINGW)-ar CFLAGS='-O2 -Werror' LDFLAGS= \
	    CPPFLAGS='-isystem $(BUILD)/cross -DCJSON_HIDE_SYMBOLS' LIBRARIES=$(BUILD)/windows/cJSON.o HAS_PNG=

$(BUILD)/windows/cJSON.o: $(BUILD)/cross/cjson/cJSON.c
	@mkdir -p $(@D)
	$(MINGW)-gcc -O2 -DCJSON_HIDE_SYMBOLS -c $< -o $@

# These files are empty on any other system, so the linter reads them as MinGW does.
$(BUILD)/tidy/%_windows.c.ok: FOUND_CPPFLAGS += --target=$(MINGW)
