# SPDX-License-Identifier: MIT
# The benchmarks. Each prints its figures beside their limits, and fails if one is missed.

.PHONY: bench bench-rtl bench-multipliers

bench: bench-rtl ## Measure the speed, and check it against the limits

# BENCH_ARGS picks operations, or with --record makes their figures the ones to keep.
bench-rtl: host-builds
	$(MAKE) host CONFIG=7020 HOST=build/host-7020
	PYTHONPATH=tests python -m bench.rtl_cycles $(BENCH_ARGS)
	PYTHONPATH=tests python -m bench.chart $(CLOCK_MHZ) docs/performance.svg

bench-multipliers: $(TOOLS) ## Measure a product on each full-width multiplier, beside its paper
	PYTHONPATH=tests python -m multipliers.cycles
