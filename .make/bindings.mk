# The bindings for other languages. Their generated code is made from the headers, under $(BUILD).

# What every generator reads, and the command that runs one.
API_MODEL := lib/bindings/api.py $(wildcard include/sward/*.h)
GENERATE := PYTHONPATH=lib/bindings $(PYTHON)

.PHONY: bindings

# Packs each binding, and tests it from its package.
bindings:
	@$(NEED) install build clang bind
	@$(AGAIN) test-csharp
	@$(AGAIN) test-js
