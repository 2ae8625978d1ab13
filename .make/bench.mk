# Benchmarks: our own, the race against release 1.0, and the races against other engines.

BENCH_SIMD := $(wildcard tests/bench/*_simd.c)
BENCH_SOURCES := $(filter-out $(BENCH_SIMD),$(wildcard tests/bench/*.c)) tests/support/soak.c
BENCH_OBJECTS := $(BENCH_SOURCES:%.c=$(BUILD)/obj/%.o) \
                 $(foreach end,$(BACK_ENDS),$(BENCH_SIMD:%.c=$(BUILD)/obj/%.$(end).o))
RELEASE := $(BUILD)/release
COMMIT_1.0 := aa4e394

# Gives $(2) if this run includes the part $(1).
for_part = $(if $(filter $(1),$(or $(PARTS),$(1))),$(2))

.PHONY: bench bench-peers

bench:
	@$(AGAIN) all $(BUILD)/bench $(call for_part,amalgamation,$(AMALGAMATION)/sward) \
	    $(call for_part,release,$(RELEASE)/1.0.so $(RELEASE)/current.so)
	@$(call for_part,web,$(AGAIN) npm)
	@$(BUILD)/bench $(PARTS)

bench-peers:
	@$(NEED) install build peers
	@$(AGAIN) $(BUILD)/libsward.a
	@sh tests/peers/run.sh $(BUILD) $(PARTS)

$(BUILD)/bench: $(BENCH_OBJECTS) $(BUILD)/libsward.a
	$(LINK) $^ $(LIBRARIES) -ldl -o $@

# The release gets today's compiler and flags.
$(RELEASE)/1.0/build/libsward.a: $(BUILD)/flags
	@mkdir -p $(RELEASE)/1.0
	git archive -o $(RELEASE)/1.0.tar $(COMMIT_1.0)
	tar -xf $(RELEASE)/1.0.tar -C $(RELEASE)/1.0
	$(MAKE) -s -C $(RELEASE)/1.0 BUILD=build CC='$(CC)' CFLAGS='$(CFLAGS)' build/libsward.a

# Links the workloads with a library, whose headers are in $(1).
link_workloads = $(LINK) -shared -fPIC $(WARNINGS) -I$(1) $(filter-out %.h,$^) $(LIBRARIES) -o $@

$(RELEASE)/1.0.so: $(wildcard tests/release/workloads.[ch]) $(RELEASE)/1.0/build/libsward.a
	$(call link_workloads,$(RELEASE)/1.0/include)

$(RELEASE)/current.so: $(wildcard tests/release/workloads.[ch]) $(BUILD)/libsward.a
	@mkdir -p $(@D)
	$(call link_workloads,include)
