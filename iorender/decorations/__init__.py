"""What a style draws in a box besides plates and words: one small file each, found by the registry."""
