"""Things that doodles draw beside the artwork, as paths."""
