"""Which images a study uses, and in which split."""
