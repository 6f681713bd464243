# SPDX-License-Identifier: MIT
# Linters and formatters. They cover every file that git tracks or would track, tests included.

sources = $(wildcard $(shell git ls-files --cached --others --exclude-standard -- $1))

LINT_SV = $(call sources,'*.sv' '*.svh')
LINT_C = $(call sources,'*.c' '*.h' '*.cc' '*.cpp' ':!kernel-driver')
LINT_TYPED = $(call sources,'*.py' ':!tests')
LINT_SHELL = $(call sources,'*.sh' .ci/run)

.PHONY: lint lint-verible lint-c lint-python lint-shell format

lint: lint-python lint-shell lint-c lint-verible lint-driver lint-packaging ## Run every linter
	for config in $(CONFIGS); do $(MAKE) lint-rtl CONFIG=$$config; done

lint-verible: | $(TOOLS)
	verible-verilog-lint --rules_config=.rules.verible_lint $(LINT_SV)
	for file in $(LINT_SV); do \
	    verible-verilog-format --failsafe_success=false $$file | diff -u $$file -; done

# No quick test compiles these two.
lint-c: $(MICROZED)/placer $(MICROZED)/router | $(TOOLS)
	clang-format --dry-run --Werror $(LINT_C)

lint-python: | $(TOOLS)
	ruff check --quiet
	ruff format --quiet --diff
	mypy $(LINT_TYPED)

lint-shell: | $(TOOLS)
	shellcheck $(LINT_SHELL)

format: | $(TOOLS) ## Format the C, Python and SystemVerilog sources
	clang-format -i $(LINT_C)
	ruff check --quiet --select I --fix
	ruff format --quiet
	verible-verilog-format --failsafe_success=false --inplace $(LINT_SV)
