# SPDX-License-Identifier: MIT
# The Python package, installed by pip. It is pure Python, so one copy serves this machine and the board.

PYTHON_SITE := build/python
PYTHON_PACKAGE := $(patsubst userspace/python/%,%,$(wildcard userspace/python/zpka/*.*))
PYTHON_INSTALLED := $(PYTHON_PACKAGE) zpka-0.1.0.dist-info/METADATA

$(PYTHON_INSTALLED:%=$(PYTHON_SITE)/%) &: $(PYTHON_PACKAGE:%=userspace/python/%) \
    userspace/python/pyproject.toml | $(TOOLS)
	@echo "Building $(PYTHON_SITE)"
	@rm -rf $(PYTHON_SITE)
	@pip install --quiet --disable-pip-version-check --root-user-action ignore --no-index \
	    --no-build-isolation --no-compile --target $(PYTHON_SITE) userspace/python

FULL_FILES += $(foreach file,$(PYTHON_INSTALLED),\
    $(PYTHON_SITE)/$(file):/usr/lib/python3/dist-packages/$(file))

# For a distribution's package. Anyone else uses pip.
.PHONY: install-python

install-python: export TO_PYTHON = $(DESTDIR)$(PREFIX)/lib/python3/dist-packages
install-python:
	@install -D -m 644 -t "$$TO_PYTHON/zpka" $(PYTHON_PACKAGE:%=userspace/python/%)
