# The playground. Its sources are copied into $(PLAYGROUND), beside its dependencies, and bundled into $(SITE).

PLAYGROUND := $(BUILD)/playground
SITE := $(PLAYGROUND)/site
PLAYGROUND_HOME := docs/examples/playground
PLAYGROUND_SOURCES := $(shell find $(PLAYGROUND_HOME) tests/playground -type f) $(wildcard docs/examples/*.vert docs/examples/*.glsl)
PLAYGROUND_SCENES := $(wildcard $(PLAYGROUND_HOME)/scenes/* $(addprefix fixtures/,*.json heath.asc quarry.obj))
PLAYGROUND_ENTRIES := $(PLAYGROUND_HOME)/src/main.ts $(wildcard $(PLAYGROUND_HOME)/src/*/*worker.ts)
PORT := 8000

.PHONY: playground playground-site test-playground lint-playground

# esbuild's own command would stop serving when its input ends, as it does in the background.
SERVE = require("esbuild").context({ logLevel: "info" }) \
        .then((server) => server.serve({ servedir: "site", host: "127.0.0.1", port: $(PORT) }))

playground: playground-site
	@cd $(PLAYGROUND) && node -e '$(SERVE)'

playground-site: npm
	@$(AGAIN) -s $(SITE)/main.js
	@echo "The playground's static files are in $(SITE)"

test-playground: playground-site
	@$(NEED) install build draw browser
	@$(AGAIN) -s all
	cd $(PLAYGROUND) && SWARD=$(abspath $(BUILD)/sward) node --test --test-reporter spec tests/playground/*.test.mjs

# lint-js runs the linter. This checks the types, for which the package needs no WebAssembly.
lint-playground: lint-js
	@$(AGAIN) -s $(PLAYGROUND)/copied $(PLAYGROUND)/package.json
	$(JS_TOOLS)/tsc --project $(PLAYGROUND)/$(PLAYGROUND_HOME)

$(PLAYGROUND)/package.json: $(PLAYGROUND_HOME)/package.json $(PLAYGROUND_HOME)/package-lock.json
	@mkdir -p $(@D)
	cp $^ $(@D)
	cd $(@D) && npm ci --silent --ignore-scripts
	ln -sfn $(abspath $(JS)) $(@D)/node_modules/sward

$(PLAYGROUND)/copied: $(PLAYGROUND_SOURCES)
	rm -rf $(@D)/docs $(@D)/tests
	@mkdir -p $(@D)
	tar cf - $^ | tar xf - -C $(@D)
	touch $@

# The banner is for browsers that lack `using`.
$(SITE)/main.js: $(PLAYGROUND)/copied $(PLAYGROUND)/package.json $(PLAYGROUND_SCENES) $(NPM_PACKAGE)
	rm -rf $(SITE)
	mkdir -p $(SITE)/scenes
	cp $(PLAYGROUND_SCENES) $(SITE)/scenes
	cp $(PLAYGROUND_HOME)/index.html $(PLAYGROUND_HOME)/style.css $(SITE)
	cp $(addprefix $(PLAYGROUND)/node_modules/sward/,dist/sward.wasm NOTICES.txt) $(SITE)
	cd $(PLAYGROUND) && node_modules/.bin/esbuild $(PLAYGROUND_ENTRIES) --outdir=site --entry-names='[name]' \
	    --bundle --format=esm --target=es2022 --minify --sourcemap \
	    --banner:js='Symbol.dispose ??= Symbol.for("Symbol.dispose");' --loader:.glsl=text --loader:.vert=text --log-level=warning
