# SPDX-License-Identifier: MIT
# The Debian packages and the Yocto layer. Both build the same source archive with ps/install.mk.

SOURCE_ARCHIVE := build/zpka-$(VERSION).tar.gz
DEB := build/deb
LAYER := build/petalinux/meta-zpka

# Tracked files as they are now. Equal files give an equal archive, so bitbake rebuilds nothing.
$(SOURCE_ARCHIVE): FORCE
	@mkdir -p $(@D)
	@git ls-files -z | tar --create --gzip --file $@ --null --files-from - \
	    --transform 's,^,zpka-$(VERSION)/,S' --owner 0 --group 0 --numeric-owner --mode go=rX \
	    --mtime "@$$(git log -1 --format=%ct)"

.PHONY: deb petalinux lint-packaging lint-layer lint-binding refresh-header

sysroot_folder = $(CURDIR)/$(SYSROOT)/$1/$(CROSS_COMPILE:-=)

# The sysroot stands in for the armhf build dependencies, of which dpkg therefore knows nothing.
deb: $(SOURCE_ARCHIVE) $(SYSROOT) ## Build Debian packages for armhf in build/deb/
	@rm -rf $(DEB) && mkdir -p $(DEB)/source
	@tar --extract --file $< --strip-components 1 --directory $(DEB)/source
	@cp --recursive $(DEB)/source/ps/debian $(DEB)/source
	@cp ps/debian/sysroot.shlibs $(DEB)/source/debian/shlibs.local
	cd $(DEB)/source && env -u MAKEFLAGS CC='$(TARGET_CC)' DEB_BUILD_OPTIONS='nocheck noautodbgsym' \
	    SYSROOT_LIBRARIES=$(call sysroot_folder,lib):$(call sysroot_folder,usr/lib) \
	    dpkg-buildpackage --host-arch armhf -Pcross --build=binary --no-sign --no-check-builddeps
	@ls $(DEB)/*.deb

petalinux: $(SOURCE_ARCHIVE) ## Write the PetaLinux and Yocto layer, with the sources, to build/petalinux/
	@rm -rf $(LAYER) && mkdir -p $(LAYER)
	@cp --recursive ps/meta-zpka/. LICENSE $(LAYER)
	@install -D -m 644 -t $(LAYER)/recipes-zpka/zpka/files $<
	@install -D -m 644 -t $(LAYER)/recipes-support/libgcrypt/files userspace/libgcrypt/*.{patch,c}
	@echo "Wrote $(LAYER). Its README.md says how to add it to a project."

lint-packaging: lint-layer lint-binding $(REGS_H)
	@diff -u kernel-driver/generated/zpka_regs.h $(REGS_H) || \
	    { echo "The driver's copy of the register header is stale: run make format" >&2; false; }

# The project has no home page, bug tracker or CVE name to give, nothing here runs on the host, and
# the recipes share one version and not one in each file's name.
OELINT_EXCEPTIONS := vars.homepageping var.mandatoryvar.HOMEPAGE var.suggestedvar \
    var.bbclassextend file.underscores

lint-layer: | $(TOOLS)
	@oelint-adv --quiet --jobs 1 --release scarthgap $(OELINT_EXCEPTIONS:%=--suppress oelint.%) \
	    $(call sources,'ps/meta-zpka/*.bb' 'ps/meta-zpka/*.bbappend' 'ps/meta-zpka/*.conf')

# These tools report faults without failing, so any output counts as one.
lint-binding: BINDING := kernel-driver/bindings/crypto/zpka,zpka.yaml
lint-binding: $(LINUX)
	@mkdir -p build/lint
	dt-extract-example $(BINDING) | cpp -nostdinc -undef -x assembler-with-cpp -I$(LINUX)/include | \
	    dtc --quiet -o build/lint/binding.dtb
	{ dt-doc-validate $(BINDING) && dt-validate --schema kernel-driver/bindings --limit zpka \
	    build/lint/binding.dtb; } 2>&1 | diff /dev/null -

format: refresh-header

refresh-header: $(REGS_H)
	cp $< kernel-driver/generated
