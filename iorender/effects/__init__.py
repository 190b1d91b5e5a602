"""Pixel passes: each turns any scene's frames into another look."""

from iorender.effects.effect import Effect
from iorender.effects.study import Study
from iorender.options import Options
from iorender.options.values import ModeName


def prepare(mode: ModeName, options: Options, study: Study) -> Effect | None:
    """The pass for a mode, fitted to the resting picture. Home has none."""
    if mode == "eightbit":
        from iorender.effects.classic import ClassicEightbit
        from iorender.effects.eightbit import Eightbit

        classic = options.eightbit.sampler == "classic"
        return ClassicEightbit() if classic else Eightbit(study, options.eightbit)
    if mode == "ascii":
        from iorender.effects.ascii import Ascii
        from iorender.effects.classic import ClassicAscii

        if options.ascii.sampler == "classic":
            return ClassicAscii(study.background, options.ascii)
        return Ascii(study, options.ascii)
    if mode == "killscreen":
        from iorender.effects.killscreen import Killscreen

        return Killscreen(study, options.killscreen, options.seed)
    return None
