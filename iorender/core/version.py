__version__ = "0.3.0"
# The version of the preset and manifest formats.
FORMAT_VERSION = 1
