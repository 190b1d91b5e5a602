"""Many renders from one manifest, redoing only what changed."""
