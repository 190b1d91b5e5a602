"""The font files that are installed with iorender."""

import fontpkg_jetbrains_mono
import fontpkg_nunito

DEFAULT = fontpkg_nunito.ROOT / "files" / "Nunito[wght].ttf"
MONOSPACED = fontpkg_jetbrains_mono.ROOT / "files" / "JetBrainsMono[wght].ttf"
