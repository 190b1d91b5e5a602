"""What is raised for something that a browser draws and we cannot."""


class UndrawableError(Exception):
    """A feature that we cannot draw. It refuses the file only if its element is part of the picture.

    The message is written to follow the file's name.
    """


def undrawable(feature: str, advice: str = "flatten it, or export a PNG") -> UndrawableError:
    return UndrawableError(f"uses {feature[:120]}, which cannot be drawn; {advice}")
