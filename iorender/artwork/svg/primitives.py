"""Filter primitives that resvg gets wrong, rewritten as ones that it gets right."""

import copy
import math
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element

from iorender.artwork.svg.errors import undrawable
from iorender.artwork.svg.references import Definitions
from iorender.artwork.svg.styles import user_units
from iorender.artwork.svg.values import number_text
from iorender.artwork.svg.viewport import NUMBER
from iorender.core.colour import LUMINANCE

if TYPE_CHECKING:
    from fontTools.misc.transform import Transform

# Chromium stops here, as further octaves are too faint to show. resvg would work through them all.
MOST_OCTAVES = 9
# As a share of the viewport. Past it, resvg's square window takes minutes, and a row and a column take its place.
WIDE_MORPHOLOGY = 0.05
TINY_RADIUS = 1e-5
REGION = {"x": "-10%", "y": "-10%", "width": "120%", "height": "120%"}
# What each channel takes from red, green and blue at full strength, as Filter Effects gives it.
FULL_MIX = {
    "grayscale": [LUMINANCE] * 3,
    "sepia": [(0.393, 0.769, 0.189), (0.349, 0.686, 0.168), (0.272, 0.534, 0.131)],
}


def mend_primitives(filter_element: Element, viewport: float) -> None:
    # Browsers no longer take a filter's steps from another.
    filter_element.attrib.pop("href", None)
    filter_element[:] = [
        mended for index, step in enumerate(filter_element) for mended in _mended(step, f"iorender-{index}", viewport)
    ]


def _mended(step: Element, name: str, viewport: float) -> list[Element]:
    if step.tag == "feDropShadow":
        return _shadow_steps(step, name)
    if step.tag == "feMorphology":
        return _morphology_steps(step, viewport)
    if step.tag == "feDisplacementMap":
        return _displacement_steps(step, name)
    if step.tag == "feComposite" and step.get("operator") == "lighter":
        step.attrib.update(operator="arithmetic", k1="0", k2="1", k3="1", k4="0")
    elif step.tag == "feTurbulence" and (octaves := _numbers(step, "numOctaves")):
        step.set("numOctaves", number_text(min(octaves[0], MOST_OCTAVES)))
    elif step.get("type") == "saturate" and (amounts := _numbers(step, "values")) and amounts[0] > 1:
        # resvg stops at 1.
        step.attrib.update(type="matrix", values=" ".join(map(number_text, colour_matrix("saturate", amounts[0]))))
    elif step.tag == "feConvolveMatrix" and (any(_numbers(step, "bias")) or max(_numbers(step, "order") or [3]) > 16):
        raise undrawable("<feConvolveMatrix> with a bias, or of an order past 16")
    return [step]


def _morphology_steps(step: Element, viewport: float) -> list[Element]:
    radii = _numbers(step, "radius") or [0]
    if max(radii) <= 0:
        # It changes nothing, where resvg takes a radius of 1.
        step.tag = "feOffset"
    elif min(radii) > viewport * WIDE_MORPHOLOGY:
        across = {key: value for key, value in step.items() if key not in ("result", "id")}
        step.attrib.pop("in", None)
        step.set("radius", f"{TINY_RADIUS} {radii[-1]}")
        return [Element(step.tag, across, radius=f"{radii[0]} {TINY_RADIUS}"), step]
    return [step]


def _displacement_steps(step: Element, name: str) -> list[Element]:
    """Correct a displacement map for resvg, which applies the scale twice and reads the map premultiplied."""
    if (scale := (_numbers(step, "scale") or [0])[0]) < 0:
        raise undrawable("<feDisplacementMap> with a negative scale")
    channels = [step.get(key, "A") for key in ("xChannelSelector", "yChannelSelector")]
    rows = [" ".join(str(int(channel == column)) for column in "RGBA1") for channel in (*channels, "0", "1")]
    space = {key: value for key, value in step.items() if key == "color-interpolation-filters"}
    opaque = {"in": step.get("in2", name), "values": " ".join(rows), "result": f"{name}-map"}
    step.attrib.setdefault("in", name)
    step.attrib.update(in2=f"{name}-map", xChannelSelector="R", yChannelSelector="G", scale=number_text(scale**0.5))
    return [Element("feOffset", result=name), Element("feColorMatrix", opaque | space), step]


def colour_matrix(name: str, amount: float) -> list[float]:
    """Return the <feColorMatrix> values of a CSS filter function."""
    if name == "saturate":
        name, amount = "grayscale", 1 - amount
    elif name not in ("brightness", "contrast"):
        amount = min(amount, 1)
    slopes_and_intercepts = {
        "brightness": (amount, 0),
        "contrast": (amount, (1 - amount) / 2),
        "invert": (1 - 2 * amount, amount),
        "opacity": (1, 0),
        **dict.fromkeys(FULL_MIX, (1 - amount, 0)),
    }
    if name not in slopes_and_intercepts:
        raise ValueError(name)
    slope, intercept = slopes_and_intercepts[name]
    matrix: list[float] = []
    for row, mix in enumerate(FULL_MIX.get(name, [(0, 0, 0)] * 3)):
        matrix += [*(amount * share + slope * (row == column) for column, share in enumerate(mix)), 0, intercept]
    return [*matrix, 0, 0, 0, amount if name == "opacity" else 1, 0]


def _shadow_steps(shadow: Element, name: str) -> list[Element]:
    """Return an <feDropShadow> as simpler primitives. resvg's own comes out too pale in sRGB."""

    def step(tag: str, *keys: str, **more: str) -> Element:
        given = {"dx": "2", "dy": "2", "stdDeviation": "2"} | shadow.attrib
        return Element(tag, {key: given[key] for key in (*keys, "color-interpolation-filters") if key in given} | more)

    merge = step("feMerge", "result", "x", "y", "width", "height")
    merge.extend(Element("feMergeNode", {"in": f"{name}-{layer}"}) for layer in ("shadow", "source"))
    return [
        step("feOffset", "in", result=f"{name}-source"),
        step("feGaussianBlur", "stdDeviation"),
        step("feOffset", "dx", "dy", result=f"{name}-shape"),
        step("feFlood", "flood-color", "flood-opacity", "color"),
        step("feComposite", in2=f"{name}-shape", operator="in", result=f"{name}-shadow"),
        merge,
    ]


def is_upright(matrix: "Transform") -> bool:
    xx, xy, yx, yy, _, _ = matrix
    return bool(abs(xy) + abs(yx) < 1e-3 * (abs(xx) + abs(yy)))


def region_clip(filter_element: Element, definitions: Definitions) -> Element:
    """Add a <clipPath> of a filter's region. For a turned element, resvg would fill the upright box round that."""
    units = filter_element.get("filterUnits", "objectBoundingBox")
    region = {key: filter_element.get(key, default) for key, default in REGION.items()}
    if units != "userSpaceOnUse":
        region = {key: number_text(user_units(value, 1)) for key, value in region.items()}
    clip = definitions.add("clipPath", {"clipPathUnits": units})
    clip.append(Element("rect", region))
    return clip


def turned_filter(original: Element, to_page: "Transform", definitions: Definitions) -> Element:
    """Return the filter for a turned or flipped element. resvg scales offsets and blurs, but does not turn them."""
    xx, xy, yx, yy, _, _ = to_page
    across, down = math.hypot(xx, yx), math.hypot(xy, yy)
    upright = is_upright(to_page)
    if (upright and min(xx, yy) > 0) or not (across and down and len(original)):
        return original
    twin = definitions.add("filter", original.attrib)
    twin.extend(map(copy.deepcopy, original))
    for step in twin:
        step.attrib.pop("id", None)
        if step.tag in ("feOffset", "feDropShadow"):
            default = 2 if step.tag == "feDropShadow" else 0
            dx, dy = ((_numbers(step, key) or [default])[0] for key in ("dx", "dy"))
            step.set("dx", number_text((xx * dx + yx * dy) / across))
            step.set("dy", number_text((xy * dx + yy * dy) / down))
        for key in ("stdDeviation", "radius"):
            if upright or len(sizes := _numbers(step, key)) != 2 or math.isclose(*sizes, rel_tol=0.25):
                continue
            if abs(xx) + abs(yy) > 1e-3 * (across + down):
                raise undrawable(f"a one-way <{step.tag}> on a turned element")
            step.set(key, f"{sizes[1]} {sizes[0]}")
    return twin


def _numbers(step: Element, key: str) -> list[float]:
    return list(map(float, NUMBER.findall(step.get(key, ""))))
