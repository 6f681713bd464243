# SPDX-License-Identifier: MIT
# Installs zpka-validate. It keeps the checkout's layout, by which tests/support finds libzpka.

VALIDATION_FILES := $(wildcard tests/validation/*.py) userspace/include/zpka.h \
    $(addprefix tests/validation/,pytest.ini vectors.txt zpka-validate.sh) \
    $(patsubst %,tests/support/%.py,__init__ curve_families curves families keys libzpka primes)

.PHONY: install-validation

install-validation: export TO_PREFIX = $(DESTDIR)$(PREFIX)
install-validation: export LIBRARY = $(LIBDIR)/$(LIBZPKA_SONAME)
install-validation:
	@for file in $(VALIDATION_FILES); do install -D -m 644 $$file "$$TO_PREFIX/share/zpka/$$file"; done
	@chmod 755 "$$TO_PREFIX/share/zpka/tests/validation/zpka-validate.sh"
	@install -d "$$TO_PREFIX/bin" "$$TO_PREFIX/share/zpka/build/host/lib"
	@ln -sf "$$LIBRARY" "$$TO_PREFIX/share/zpka/build/host/lib/libzpka.so"
	@ln -sf ../share/zpka/tests/validation/zpka-validate.sh "$$TO_PREFIX/bin/zpka-validate"
