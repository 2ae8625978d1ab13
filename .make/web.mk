# WebAssembly, and the JavaScript package that is made from it.

WASM := $(BUILD)/wasm
WASM_CC := clang --target=wasm32-wasi
# Every engine that has SIMD has the other two as well.
WASM_FLAGS := -O2 -msimd128 -mnontrapping-fptoint -msign-ext

.PHONY: wasm

# The library and the command line, which `make cross`, the package and the bench share.
wasm:
	@$(NEED) install build clang wasm
	@sh tests/cross/dependencies.sh $(BUILD)/cross
	@$(AGAIN) -s $(WASM)/cJSON.o
	@$(AGAIN) -s all BUILD=$(WASM) CC='$(WASM_CC)' AR=llvm-ar CFLAGS='$(WASM_FLAGS) -Werror' HAS_PNG= \
	    CPPFLAGS='-isystem $(BUILD)/cross -DCJSON_HIDE_SYMBOLS' LDFLAGS= LIBRARIES='$(WASM)/cJSON.o -lm'

$(WASM)/cJSON.o: $(BUILD)/cross/cjson/cJSON.c
	@mkdir -p $(@D)
	$(WASM_CC) $(WASM_FLAGS) -DCJSON_HIDE_SYMBOLS -c $< -o $@

# The package is put together in $(JS), beside the tools that build it.
JS := $(BUILD)/js
JS_TOOLS := $(JS)/node_modules/.bin
JS_SOURCES := $(wildcard lib/bindings/js/src/*.ts)
JS_GENERATED := $(JS)/src/generated
NPM_PACKAGE := $(BUILD)/sward-$(VERSION).tgz

.PHONY: npm test-js lint-js

npm: wasm
	@$(NEED) install js bind
	@$(AGAIN) -s $(NPM_PACKAGE)
	@echo "The package is $(NPM_PACKAGE)"

test-js: npm
	@$(NEED) install build draw browser
	@$(AGAIN) -s all
	@sh tests/bindings/js/run.sh $(BUILD) $(NPM_PACKAGE)

lint-js:
	@$(NEED) install clang js bind
	@$(AGAIN) -s $(JS)/dist/index.js
	$(JS_TOOLS)/biome ci --error-on-warnings

$(NPM_PACKAGE): $(JS)/dist/index.js $(JS)/dist/sward.wasm $(JS)/NOTICES.txt $(JS)/README.md
	cd $(JS) && npm pack --silent --pack-destination .. >/dev/null

$(JS)/package.json: lib/bindings/js/package.json include/sward/basics.h
	@mkdir -p $(@D)
	cp $< $@
	cd $(JS) && npm pkg set version=$(VERSION) && npm install --silent --no-package-lock --ignore-scripts

$(JS_GENERATED)/calls.ts: $(API_MODEL) $(wildcard lib/bindings/js/*.py)
	$(GENERATE) lib/bindings/js/generate_js.py $(@D)

$(JS)/dist/index.js: $(JS_SOURCES) lib/bindings/js/tsconfig.json $(JS_GENERATED)/calls.ts $(JS)/package.json
	rm -f $(JS)/src/*.ts $(JS)/dist/*.[jt]s
	cp $(JS_SOURCES) $(JS)/src
	cp lib/bindings/js/tsconfig.json $(JS)
	$(JS_TOOLS)/tsc --project $(JS)

# The stack comes first, so that an overflow traps and does not overwrite data.
$(JS)/dist/sward.wasm: $(JS_GENERATED)/calls.ts $(WASM)/libsward.a $(WASM)/cJSON.o
	@mkdir -p $(@D)
	$(WASM_CC) $(WASM_FLAGS) -Iinclude -mexec-model=reactor $(JS_GENERATED)/callbacks.c $(filter-out %.ts,$^) \
	    -Wl,@$(JS_GENERATED)/link_flags,--strip-debug,--compress-relocations,--stack-first,-z,stack-size=1048576 -o $@

$(JS)/NOTICES.txt: lib/bindings/js/notices.sh $(WASM)/cJSON.o
	sh $< $(BUILD)/cross/cjson > $@

$(JS)/README.md: docs/web.md
	cp $< $@
