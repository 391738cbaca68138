"""Evidence as constraints, and what is possible under it."""
