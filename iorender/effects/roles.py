"""Telling a frame's artwork and prop from its scenery, which a pass may treat more plainly."""

from dataclasses import dataclass, replace

from iorender.core.frame import Frame


@dataclass(frozen=True, eq=False)
class SceneFrame(Frame):
    """What the first pass is given where a scene draws more than the artwork."""

    artwork: Frame | None = None
    prop: Frame | None = None


def with_roles(frame: Frame, artwork: Frame | None, prop: Frame | None = None) -> Frame:
    return SceneFrame(frame.size, frame.origin, frame.patch, frame.source, artwork, prop) if artwork or prop else frame


def artwork_in(frame: Frame) -> Frame | None:
    """Return the artwork alone, if the frame has scenery too."""
    return frame.artwork if isinstance(frame, SceneFrame) else None


def prop_in(frame: Frame) -> Frame | None:
    """Return the thing that the scene is about, such as a falling apple, if it has one."""
    return frame.prop if isinstance(frame, SceneFrame) else None


def without(frame: Frame, part: Frame) -> Frame:
    """Return the frame, cleared wherever the part has ink."""
    return replace(frame, patch=frame.patch * (part.crop(frame.box)[..., 3:] == 0))
