"""Playful logo animations from the command line."""
