# The library as one source file and one header, for hosts with a build system of their own.

AMALGAMATION := $(BUILD)/amalgamation

.PHONY: amalgamation

amalgamation: $(AMALGAMATION)/sward.c

$(AMALGAMATION)/sward.c: $(LIB_SOURCES) $(SIMD_SOURCES) \
                         $(wildcard include/*/*.h lib/*/*.h lib/*/*/*.h .make/amalgamation/*.py)
	@mkdir -p $(@D)
	@$(PYTHON) .make/amalgamation/amalgamate.py $(@D) $(filter %.c,$^)

# For `make bench`: the command line, on an amalgamation that is compiled as the manual says.
$(AMALGAMATION)/sward.o: $(AMALGAMATION)/sward.c
	$(CC) $(FOUND_CPPFLAGS) -O2 -c $< -o $@

$(AMALGAMATION)/sward: $(CLI_OBJECTS) $(AMALGAMATION)/sward.o
	$(LINK) $^ $(CLI_LIBRARIES) $(LIBRARIES) -o $@
