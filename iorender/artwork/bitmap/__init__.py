"""Raster pictures: decoding them, and lifting a logo off its backdrop."""
