"""From a job to finished files: targets, size budgets, kits, and checking a file."""
