"""SVG's element and property names, by kind."""

OUTLINED = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"}
SHAPES = {*OUTLINED, "text", "image"}
GRAPHICS = {*SHAPES, "g", "a", "use", "svg", "switch", "foreignObject"}
# These take a fill and a stroke.
PAINTED = {*OUTLINED, "text", "tspan", "use"}
GRADIENTS = {"linearGradient", "radialGradient"}
PAINT_TAGS = {*GRADIENTS, "pattern"}
# These act on other elements, and their contents are no ink of their own.
NOT_PAINTED = {*PAINT_TAGS, "mask", "clipPath", "marker", "filter"}
DRAWN_BY_REFERENCE = {*NOT_PAINTED, "defs", "symbol"}

# Properties whose value may link to another element.
EFFECTS = ("clip-path", "mask", "filter")
MARKERS = ("marker-start", "marker-mid", "marker-end")
PAINTS = ("fill", "stroke", *MARKERS)
