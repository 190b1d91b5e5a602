"""A delivery target's table."""

from pydantic import Field

from iorender.options.values import ByteCount, SizeValue, Table


class TargetOptions(Table):
    size: SizeValue | None = Field(None, description="The canvas.")
    max_size: ByteCount | None = Field(None, description="The largest file that it takes.")
