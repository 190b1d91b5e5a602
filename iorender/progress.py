"""How long work tells its caller what is happening."""


class Progress:
    """Hears nothing; the command line overrides it."""

    def begin(self, label: str, steps: int) -> None:
        """A piece of work starts, and the one before it is over."""

    def advance(self) -> None:
        """One step is done."""

    def notice(self, message: str) -> None:
        """The result differs from what was asked, in a way that the user should know."""


SILENT = Progress()
