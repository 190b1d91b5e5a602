"""Motion as numbers, with no pixels."""
