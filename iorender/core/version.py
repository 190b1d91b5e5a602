__version__ = "0.2.0"
# The version of the preset and manifest formats.
FORMAT_VERSION = 1
