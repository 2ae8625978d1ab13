# Installing, and the source tarball.

PREFIX ?= /usr/local
# The installed files hold this path, so it must be absolute. Not every shell expands a ~ after =.
override PREFIX := $(shell case '$(PREFIX)' in (/* | '') printf %s '$(PREFIX)' ;; \
                       ('~'/*) printf %s "$$HOME"'$(PREFIX:~%=%)' ;; (*) printf %s "$$PWD"'/$(PREFIX)' ;; esac)
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share

VERSION := $(shell sed -n 's/^.define SWARD_VERSION "\(.*\)"/\1/p' include/sward/basics.h)
MAJOR := $(firstword $(subst ., ,$(VERSION)))

ifneq ($(findstring darwin,$(MACHINE)),)
SHARED_LINK := libsward.dylib
SONAME := libsward.$(MAJOR).dylib
SHARED := libsward.$(VERSION).dylib
SHARED_FLAGS = -dynamiclib -install_name '@rpath/$(SONAME)'
else ifdef IS_MINGW
SHARED := sward.dll
SHARED_FLAGS = -shared -static-libgcc -Wl,--out-implib,$(BUILD)/libsward.dll.a,--output-def,$(BUILD)/sward.def
else
SHARED_LINK := libsward.so
SONAME := libsward.so.$(MAJOR)
SHARED := libsward.so.$(VERSION)
SHARED_FLAGS = -shared -Wl,-soname,$(SONAME)
endif

# Outside the loader's own folders, a program must record where the shared library is.
RPATH = $(if $(filter /usr/lib% /lib%,$(firstword $(LIBDIR))),,-Wl$(COMMA)-rpath$(COMMA)"$${libdir}" )

FILL_IN = sed $(foreach name,VERSION SHARED SONAME PREFIX LIBDIR INCLUDEDIR RPATH, \
                  -e 's|@$(name)@|$(subst &,\&,$($(name)))|g')

# What is made as it is installed: its place, and then the command that prints it.
define each_made
$(1) '$(DESTDIR)$(LIBDIR)/pkgconfig/sward.pc' $(FILL_IN) .make/sward.pc.in
$(1) '$(DESTDIR)$(LIBDIR)/cmake/sward/swardConfig.cmake' $(FILL_IN) .make/swardConfig.cmake.in
$(1) '$(DESTDIR)$(LIBDIR)/cmake/sward/swardConfigVersion.cmake' $(FILL_IN) .make/swardConfigVersion.cmake.in
$(1) '$(DESTDIR)$(DATADIR)/man/man1/sward.1' sh .make/man.sh $(BUILD)/sward
$(1) '$(DESTDIR)$(DATADIR)/sward/scene.schema.json' $(BUILD)/sward schema
$(1) '$(DESTDIR)$(DATADIR)/bash-completion/completions/sward' cat .make/completion.bash
endef

.PHONY: shared install uninstall dist

shared: $(BUILD)/$(SHARED)

$(BUILD)/$(SHARED): $(LIB_OBJECTS)
	$(LINK) $(SHARED_FLAGS) $^ $(LIBRARIES) -o $@

install: all shared
	$(if $(IS_MINGW),$(error make install is not for Windows; copy the files from $(BUILD), as docs/windows.md says))
	install -d '$(DESTDIR)$(BINDIR)' '$(DESTDIR)$(LIBDIR)' '$(DESTDIR)$(INCLUDEDIR)/sward'
	install -m 755 $(BUILD)/sward '$(DESTDIR)$(BINDIR)'
	install -m 755 $(BUILD)/$(SHARED) '$(DESTDIR)$(LIBDIR)'
	install -m 644 $(BUILD)/libsward.a '$(DESTDIR)$(LIBDIR)'
	install -m 644 include/sward/*.h '$(DESTDIR)$(INCLUDEDIR)/sward'
	ln -sf $(SHARED) '$(DESTDIR)$(LIBDIR)/$(SONAME)'
	ln -sf $(SONAME) '$(DESTDIR)$(LIBDIR)/$(SHARED_LINK)'
	$(call each_made,@sh -c 'install -d "$$(dirname "$$0")" && "$$@" >"$$0" && chmod 644 "$$0"')
	@[ -n '$(DESTDIR)' ] || [ "$$(pkg-config --variable=libdir sward 2>/dev/null)" = '$(LIBDIR)' ] || \
	    echo "For pkg-config to find sward:" export PKG_CONFIG_PATH=\''$(LIBDIR)/pkgconfig'\'

uninstall:
	rm -f '$(DESTDIR)$(BINDIR)/sward'
	rm -f $(foreach file,libsward.a $(SHARED) $(SONAME) $(SHARED_LINK),'$(DESTDIR)$(LIBDIR)/$(file)')
	rm -f $(foreach file,$(wildcard include/sward/*.h),'$(DESTDIR)$(INCLUDEDIR)/$(file:include/%=%)')
	$(call each_made,@sh -c 'rm -f "$$0"')
	@rmdir '$(DESTDIR)$(INCLUDEDIR)/sward' '$(DESTDIR)$(LIBDIR)/cmake/sward' \
	    '$(DESTDIR)$(DATADIR)/sward' 2>/dev/null || true

dist:
	@mkdir -p $(BUILD)
	git archive --prefix=sward-$(VERSION)/ -o $(BUILD)/sward-$(VERSION).tar.gz HEAD
