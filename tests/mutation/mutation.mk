# SPDX-License-Identifier: MIT
# The mutation campaign. MUTATION_ARGS='--seed 2' draws another sample.

.PHONY: mutation

# It forks, which is only safe without NumPy's threads.
mutation: export OPENBLAS_NUM_THREADS := 1
mutation: | $(TOOLS) ## Plant faults in the RTL and the programs, and count those that the tests catch
	PYTHONPATH=tests python -m mutation $(MUTATION_ARGS)
