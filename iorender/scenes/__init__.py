"""Scenes: what moves, and how a state is painted."""
