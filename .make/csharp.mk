# The C# binding's NuGet package. All that goes into it is staged in $(CSHARP).

CSHARP := $(BUILD)/csharp
NUGET_PACKAGE := $(CSHARP)/Sward.$(VERSION).nupkg
CJSON_SOURCE := $(BUILD)/cross/cjson
LINUX_LIBRARY := $(CSHARP)/runtimes/linux-$(if $(filter aarch64%,$(MACHINE)),arm64,x64)/native/libsward.so
WINDOWS_LIBRARY := $(CSHARP)/runtimes/win-x64/native/sward.dll

.PHONY: nuget test-csharp

# `make windows` also fetches cJSON's source.
nuget:
	@$(NEED) install build clang bind mingw nuget
	@$(AGAIN) windows
	@$(AGAIN) $(NUGET_PACKAGE)
	@echo "The package is $(NUGET_PACKAGE)"

# One test passes a save on to the JavaScript package.
test-csharp: nuget
	@$(AGAIN) all
	@$(AGAIN) npm
	@SWARD_BUILD=$(abspath $(BUILD)) NUGET_PACKAGE=$(abspath $(NUGET_PACKAGE)) NPM_PACKAGE=$(abspath $(NPM_PACKAGE)) \
	    PYTHONPATH=tests/support:tests/compat $(PYTHON) -m unittest tests/bindings/csharp/test_package.py

$(NUGET_PACKAGE): $(wildcard lib/bindings/csharp/*.cs*) $(CSHARP)/generated/Native.cs $(CSHARP)/notices/cJSON.txt \
                  $(LINUX_LIBRARY) $(WINDOWS_LIBRARY)
	rm -f $@
	sh .make/dotnet.sh $(BUILD) pack lib/bindings/csharp --verbosity quiet --output $(@D) \
	    --artifacts-path $(abspath $(CSHARP))/artifacts -p:Version=$(VERSION) -p:Staged=$(abspath $(CSHARP))

$(CSHARP)/generated/Native.cs: $(wildcard lib/bindings/csharp/*.py) $(API_MODEL)
	$(GENERATE) lib/bindings/csharp/generate.py $(@D)

# A player's machine may have no cJSON, so it is linked in.
$(LINUX_LIBRARY): $(LIB_OBJECTS) $(CSHARP)/cJSON.o
	@mkdir -p $(@D)
	$(LINK) -shared -s $^ -lm -o $@

$(CSHARP)/cJSON.o: $(CJSON_SOURCE)/cJSON.c
	@mkdir -p $(@D)
	$(CC) -O2 $(PLATFORM) -c $< -o $@

$(WINDOWS_LIBRARY): $(BUILD)/windows/sward.dll
	@mkdir -p $(@D)
	$(MINGW)-strip $< -o $@

# The licences of what the native libraries hold. xxHash's is the first comment of its header.
$(CSHARP)/notices/cJSON.txt: $(CJSON_SOURCE)/cJSON.c
	@mkdir -p $(@D)
	sed '/\*\//q' $(BUILD)/cross/xxhash.h >$(@D)/xxHash.txt
	cp /usr/share/doc/mingw-w64-common/copyright $(@D)/MinGW-w64.txt
	cp $(CJSON_SOURCE)/LICENSE $@
