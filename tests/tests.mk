# SPDX-License-Identifier: MIT
# The test suites. PYTEST_ARGS picks a part: make test PYTEST_ARGS='tests/engine -k tls'

PYTEST = pytest --numprocesses 2 --dist worksteal

.PHONY: test test-long test-setup host-builds

# The first step makes what the second's separate makes would race for. Run side by side, one tool
# also downloads and unpacks while another compiles.
test: ## Lint, then test the RTL, library, engine and virtual board
	$(MAKE) --jobs 2 $(LINUX) $(QEMU) $(SYSROOT) $(FULL_ROOTFS) $(REGS_H) $(filter build/%,$(SIM_RTL))
	$(MAKE) --jobs 2 --output-sync=line lint test-setup
	$(PYTEST) $(PYTEST_ARGS)

test-long: test-setup ## Run the slow sweeps
	$(PYTEST) -m long $(PYTEST_ARGS)

test-setup: host-builds
	$(MAKE) full-board-files CONFIG=default
	$(MAKE) board-files CONFIG=compact

host-builds: $(TOOLS) $(OPENSSLS)
	$(MAKE) host CONFIG=default HOST=build/host
	$(MAKE) host CONFIG=compact HOST=build/host-compact
