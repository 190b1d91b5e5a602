"""Speed, size and memory, measured. Run a module with `python -m benchmarks.<name>`."""
