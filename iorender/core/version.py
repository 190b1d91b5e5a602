__version__ = "0.2.0"
# Of presets and manifests.
FORMAT_VERSION = 1
