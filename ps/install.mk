# SPDX-License-Identifier: MIT
# `make install`: builds with the user's compiler and flags, without the simulator or the toolchain.

VERSION := 0.1.0

PREFIX ?= /usr/local
# A distribution's OpenSSL looks for engines and providers beside its own libraries.
LIBDIR ?= $(PREFIX)/lib$(if $(filter /usr,$(PREFIX)),$(addprefix /,$(shell $(CC) -print-multiarch)))
UDEVDIR ?= $(PREFIX)/lib/udev/rules.d
SYSCONFDIR ?= $(if $(filter /usr,$(PREFIX)),,$(PREFIX))/etc

PROVIDER_CONFIG := openssl-engine/zpka.cnf

# A shell may leave the ~ of PREFIX=~/x as it is.
ifneq ($(filter install%,$(MAKECMDGOALS)),)
$(foreach name,PREFIX LIBDIR UDEVDIR SYSCONFDIR,$(if $(filter /%,$(firstword $($(name)))),,\
    $(error $(name) must be an absolute path, not '$($(name))')))
endif

RELEASE_PARTS := $(addprefix release-,library tool engine provider man)
INSTALL_PARTS := $(addprefix install-,library tool engine provider udev man dkms)

# Paths reach the shell as variables, so that it takes them as they are.
install $(INSTALL_PARTS): export TO_PREFIX = $(DESTDIR)$(PREFIX)
install $(INSTALL_PARTS): export TO_LIB = $(DESTDIR)$(LIBDIR)
install $(INSTALL_PARTS): export TO_UDEV = $(DESTDIR)$(UDEVDIR)
install $(INSTALL_PARTS): export TO_ETC = $(DESTDIR)$(SYSCONFDIR)
install $(INSTALL_PARTS): export PC_VARIABLES = $(pc_variables)

define pc_variables
prefix=$(PREFIX)
libdir=$(LIBDIR)
version=$(VERSION)
endef

RELEASE := build/release

# Another compiler's new warnings must not stop an installation, and a distribution may choose
# its own level of fortification.
FORTIFIED := $(findstring _FORTIFY_SOURCE,$(CC) $(CPPFLAGS) $(CFLAGS))
RELEASE_CFLAGS := $(filter-out -Werror $(if $(FORTIFIED),-D_FORTIFY_SOURCE=%),$(USER_CFLAGS))
$(RELEASE)/%: USER_CFLAGS := $(RELEASE_CFLAGS) $(CPPFLAGS) $(CFLAGS)
$(RELEASE)/%: USER_LDFLAGS := $(USER_LDFLAGS) $(LDFLAGS)

$(eval $(call userspace_rules,$(RELEASE),$$(CC),$(RELEASE)/compiler,-DZPKA_SIMULATOR=0))
$(eval $(call engine_rules,$(RELEASE),$$(CC)))
$(eval $(call provider_rules,$(RELEASE),$$(CC)))

# Changes with the compiler or its flags, so that a native build is never taken for a cross build.
$(RELEASE)/compiler: export SETTINGS = $(CC) $(USER_CFLAGS) $(USER_LDFLAGS)
$(RELEASE)/compiler: FORCE
	@mkdir -p $(@D)
	@cmp -s $@ - <<<"$$SETTINGS" || echo "$$SETTINGS" >$@

# Each man page is a page of the manual.
MAN_PAGES := man1/zpka.1 man3/libzpka.3 man4/zpka.4 man7/zpka-engine.7 man7/zpka-provider.7 \
    man7/zpka-programs.7 man7/zpka-instruction-set.7
$(RELEASE)/man/man1/zpka.1: docs/tool.md
$(RELEASE)/man/man3/libzpka.3: docs/c-api.md
$(RELEASE)/man/man4/zpka.4: docs/driver.md
$(RELEASE)/man/man7/zpka-engine.7 $(RELEASE)/man/man7/zpka-provider.7: docs/openssl.md
$(RELEASE)/man/man7/zpka-programs.7: docs/programs.md
$(RELEASE)/man/man7/zpka-instruction-set.7: docs/instruction-set.md

$(MAN_PAGES:%=$(RELEASE)/man/%): ps/man-page.sed
	$(if $(shell command -v lowdown),,$(error the man pages need lowdown: sudo apt-get install lowdown))
	@mkdir -p $(@D)
	@sed -E -f $< $(filter %.md,$^) | sed 's/@NAME@/$(basename $(@F))/' | \
	    lowdown -s -Tman --out-no-smarty --parse-no-super -M title=$(basename $(@F)) \
	    -M section=$(subst .,,$(suffix $@)) -M 'source=zpka $(VERSION)' -o $@

.PHONY: release $(RELEASE_PARTS) install $(INSTALL_PARTS)

release: $(RELEASE_PARTS)
release-library: $(RELEASE)/lib/$(LIBZPKA_SONAME)
release-tool: $(RELEASE)/bin/zpka
release-engine: $(RELEASE)/$(ENGINE)
release-provider: $(RELEASE)/$(PROVIDER)
release-man: $(MAN_PAGES:%=$(RELEASE)/man/%)

install: release $(INSTALL_PARTS) ## Install under PREFIX and DESTDIR; CC may be a cross compiler
	@echo "Installed under $$TO_PREFIX. The provider is off until OpenSSL reads $$TO_ETC/ssl/zpka.cnf"

install-library: $(RELEASE)/lib/$(LIBZPKA_SONAME)
	@install -D -m 755 $< "$$TO_LIB/libzpka.so.$(VERSION)"
	@ln -sf libzpka.so.$(VERSION) "$$TO_LIB/$(LIBZPKA_SONAME)"
	@ln -sf $(LIBZPKA_SONAME) "$$TO_LIB/libzpka.so"
	@install -D -m 644 -t "$$TO_PREFIX/include" userspace/include/zpka.h
	@install -D -m 644 /dev/null "$$TO_LIB/pkgconfig/zpka.pc"
	@cat - userspace/zpka.pc.in <<<"$$PC_VARIABLES" >"$$TO_LIB/pkgconfig/zpka.pc"

install-tool: $(RELEASE)/bin/zpka
	@install -D -t "$$TO_PREFIX/bin" $<
	@install -D -m 644 -t "$$TO_PREFIX/share/zpka/examples" $(EXAMPLE_PROGRAMS)

install-engine: $(RELEASE)/$(ENGINE)
	@install -D -t "$$TO_LIB/engines-3" $<

install-provider: $(RELEASE)/$(PROVIDER)
	@install -D -t "$$TO_LIB/ossl-modules" $<
	@install -D -m 644 -t "$$TO_ETC/ssl" $(PROVIDER_CONFIG)

install-udev:
	@install -D -m 644 -t "$$TO_UDEV" kernel-driver/60-zpka.rules

install-man: release-man
	@for page in $(MAN_PAGES); do \
	    install -D -m 644 $(RELEASE)/man/$$page "$$TO_PREFIX/share/man/$$page"; done

install-dkms:
	@for file in kernel-driver/{Kbuild,Makefile,dkms.conf,*/*.[ch]}; do \
	    install -D -m 644 $$file "$$TO_PREFIX/src/zpka-$(VERSION)/$${file#*/}"; done
	@sed -i 's/@VERSION@/$(VERSION)/' "$$TO_PREFIX/src/zpka-$(VERSION)/dkms.conf"
