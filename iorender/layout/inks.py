"""Colours for still words, with the contrast of 4.5:1 that WCAG asks for."""

from collections.abc import Sequence

from iorender.core.colour import BLACK, WHITE, Colour, ink_on, parse_colour

CONTRAST = 4.5
# A brand's own dark colour is used for words only where it reads as well as black would.
BRAND_INK_CONTRAST = 10
QUIET_CONTRAST = 7
TONE_CONTRAST = 4.8
# Below this, a button does not stand out from the page.
FILL_CONTRAST = 1.8
# The appeal of a greyish mid-tone, such as an illustration's shading.
DULL = 85
# In levels: a given colour must look unchanged, and a logo's must read as a shade of it. Blue bears it best.
MOST_DEEPENED_GIVEN, MOST_DEEPENED, MOST_RAISED = 10, 32, 26
MOST_DEEPENED_HUES = {(15, 50): 20, (195, 250): 50}
# From this contrast with white, a colour can be deepened to take a white label.
NEARLY_DEEP = 3.5
# A page whose channels are this far apart is a colour, rather than a grey or a tint.
COLOURED = 60
# How many of the six main hues make a logo many-coloured.
RAINBOW = 4
USUAL_FILL = parse_colour("#2f66e8")


def least_contrast(ink: Colour, page: Sequence[Colour]) -> float:
    return min(ink.contrast(colour) for colour in page)


def ink_for(page: Sequence[Colour], brand: Sequence[Colour] = ()) -> Colour:
    """`page` runs from darkest to lightest. Where no ink shows on all of it, this is the one to put a scrim behind."""
    middle = page[len(page) // 2]
    if middle.alpha < 128:
        return ink_on(middle)
    own = [colour for colour in brand if colour.dark and colour.chroma > 30]
    own = [colour for colour in own if least_contrast(colour, page) >= BRAND_INK_CONTRAST]
    if page[0] == page[-1] and WHITE.contrast(middle) < CONTRAST and middle.chroma > COLOURED:
        # Charcoal looks pasted on to a colour. The logo's own black belongs there, and so does a deep tone of the page.
        own += [colour for colour in brand if colour.luminance < 0.02 and colour.contrast(middle) >= CONTRAST]
        tones = [deepened(middle, percent / 100) for percent in range(70, 101, 2)]
        own += [next((tone for tone in tones if tone.contrast(middle) >= TONE_CONTRAST), BLACK)]
    if clear := [ink for ink in (*own, ink_on(middle), WHITE) if least_contrast(ink, page) >= CONTRAST]:
        return clear[0]
    if page[0] == page[-1]:
        return BLACK
    # White on a deepened colour looks richer than black on a washed one.
    return WHITE if middle.luminance < 0.36 or page[len(page) // 8].luminance < 0.1 else ink_on(middle)


def deepened(colour: Colour, depth: float) -> Colour:
    """From itself at 0 to black at 1. Its weaker channels fall faster, so orange goes to rust rather than to mud."""
    peak = max(1, *colour[:3])
    return Colour(*(round(level * (1 - depth) * (level / peak) ** (1.6 * min(depth, 0.4))) for level in colour[:3]))


def shaded_for(ink: Colour, colour: Colour, contrast: float = CONTRAST) -> Colour:
    """The colour, deepened for a light ink or paled for a dark one until they have this contrast."""
    shades = (colour.mixed(WHITE, step / 100) if ink.dark else deepened(colour, step / 100) for step in range(101))
    return next(shade for shade in shades if shade.dark != ink.dark and ink.contrast(shade) >= contrast)


def quieter(ink: Colour, page: Colour) -> Colour:
    """The ink a little nearer the page, for small print under a headline."""
    steps = (ink.mixed(page, share) for share in (0.27, 0.2, 0.12) if page.alpha == 255)
    return next((step for step in steps if step.contrast(page) >= QUIET_CONTRAST), ink)


def button_fill(
    given: Sequence[Colour], own: Sequence[Colour], page: Sequence[Colour], ink: Colour, label: Colour | None
) -> Colour:
    """The first given colour that stands out from the page, or the liveliest of the logo's own; or else the ink."""

    def suits(colour: Colour) -> bool:
        # A bright colour shows on a pale page by its hue, where a deep one is lost on a dark page.
        least = 2.6 if page[0].dark else 1.25 if colour.chroma > 140 and page[0].luminance > 0.8 else FILL_CONTRAST
        stands_out = page[0].alpha < 128 or least_contrast(colour, page) >= least
        return stands_out and colour.alpha == 255 and (label is None or label.contrast(colour) >= 3)

    def appeal(colour: Colour) -> float:
        # Earlier colours are more the brand's own. A label looks crisp in white, or dark on a bright colour.
        crisp = 70 if WHITE.contrast(colour) >= NEARLY_DEEP else 45 * (BLACK.contrast(colour) >= 7.5)
        return min(colour.chroma, 150) - 10 * own.index(colour) + crisp

    # A logo's only colour is its brand's, however muted.
    lively = [each for each in own if each.chroma > 50 and suits(each) and (appeal(each) > DULL or len(own) == 1)]
    best = sorted(lively, key=appeal, reverse=True)
    # No one colour of a rainbow is the brand's, and blue is the one that reads as a button rather than an alert.
    if len({round(colour.hue / 60) % 6 for colour in own if colour.chroma > 90}) >= RAINBOW:
        best[:0] = [colour for colour in own if colour.chroma > 90 and 200 < colour.hue < 250]
    if page[0].dark:
        # A colour that is a little too deep for the page is still more the brand's than white is.
        best += [_lowered(each, -levels) for each in own[:3] if each.chroma > 60 for levels in range(MOST_RAISED)]
    # Where words have to be dark beside a white logo, a white button ties the two together.
    echo = [WHITE] * (WHITE in own[:1] and ink.dark)
    fill = next(filter(suits, (*given, *best, *echo, ink, WHITE, BLACK)), ink)
    # A dark label on a strong colour looks like a warning, so one that is near to suiting white is deepened.
    most = next((most for (low, high), most in MOST_DEEPENED_HUES.items() if low < fill.hue < high), MOST_DEEPENED)
    most = MOST_DEEPENED_GIVEN if fill in given else most
    deeper = (_lowered(fill, levels) for levels in range(most + 1) if label is None)
    return next((colour for colour in deeper if WHITE.contrast(colour) >= CONTRAST), fill)


def _lowered(colour: Colour, levels: int) -> Colour:
    """As vivid and of the same hue, where mixing in black would dull it."""
    high, low = (min(255, max(0, end - levels)) for end in (max(colour[:3]), min(colour[:3])))
    shares = ((level - min(colour[:3])) / max(1, colour.chroma) for level in colour[:3])
    return Colour(*(round(low + share * (high - low)) for share in shares))


def label_on(fill: Colour, ink: Colour) -> Colour:
    """`ink` is that of the other words."""
    choices = ((WHITE, CONTRAST), (ink, QUIET_CONTRAST), (ink_on(fill._replace(alpha=255)), CONTRAST))
    return next((label for label, least in choices if label.contrast(fill) >= least), BLACK)


def monogram_colours(page: Colour, accent: Colour, ink: Colour) -> tuple[Colour, Colour]:
    """For the plate and the initials. The brand's tint suits a pale page, but only a blue stays clean on a dark one."""
    is_tinted = page.luminance > 0.7 or (page.dark and accent.blue == max(accent[:3]))
    plate = accent.mixed(page, 0.75 - 0.1 * page.dark) if is_tinted else page.mixed(WHITE, 0.12 if page.dark else 0.35)
    return plate, next((each for each in (accent, ink) if each.contrast(plate) >= CONTRAST), ink_for([plate]))
