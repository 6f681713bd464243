# SPDX-License-Identifier: MIT
# The test suites. PYTEST_ARGS picks a part: make test PYTEST_ARGS='tests/engine -k tls'

PYTEST = pytest --numprocesses 2 --dist worksteal

.PHONY: test test-long test-setup host-builds

test: lint ## Lint, then test the RTL, library, engine and virtual board
	$(MAKE) test-setup
	$(PYTEST) $(PYTEST_ARGS)

test-long: test-setup ## Run the slow sweeps
	$(PYTEST) -m long $(PYTEST_ARGS)

test-setup: host-builds
	$(MAKE) full-board-files CONFIG=default
	$(MAKE) board-files CONFIG=compact

host-builds: $(TOOLS) $(OPENSSLS)
	$(MAKE) host CONFIG=default HOST=build/host
	$(MAKE) host CONFIG=compact HOST=build/host-compact
