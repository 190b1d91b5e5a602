"""What a story decides for itself: which shots star the logo, their pages, their transitions and their lengths."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate

from iorender.config.file_keys import NO_LOGO
from iorender.config.job import Job
from iorender.config.settings import Settings
from iorender.config.shots import Shot
from iorender.config.style import StoryLook, StoryPage
from iorender.config.values import MAX_SECONDS
from iorender.core.clock import exact, tenths
from iorender.core.colour import WHITE, Colour
from iorender.core.errors import Problem, ProblemsError
from iorender.core.memory import PageSweeper
from iorender.core.oklab import distance
from iorender.layout.inks import palette_of
from iorender.layout.palette import LARGE_CONTRAST, with_contrast
from iorender.rendering.compositor import Compositor
from iorender.rendering.story.logo_zoom import HUED, landing_in
from iorender.rendering.story.timing import reading_seconds, shot_lengths
from iorender.rendering.story.transitions import PACES
from iorender.rendering.surroundings import LEAST_LIVELY

# In seconds: the least for words, what the first shot, a picture and a counting number add, and the least for the end.
SHORTEST, HOOK, PICTURE, COUNT, ENDING = 1.8, 0.3, 0.8, 1.0, 3.2
# In seconds: one step of a countdown, and how long words and a counting number take to arrive.
TICK, WORDS_ARRIVE, NUMBER_ARRIVES = 1, 0.7, 1.2
# The most of a shot that its transition takes, and that its words take to arrive.
MOST_IN_TRANSITION, MOST_ARRIVING = 0.4, 0.55
# In OKLab: pages nearer than this look alike.
ALIKE = 0.09
# And one this near to a piece of the logo can pass for it.
NEAR_PIECE = 0.26
# Calmed below this share of its motion, a story only fades from page to page.
LEAST_SWEEPING = 0.7
# The least width over height of a page that is one row.
STRIP = 2.6
USUAL_SCENE = "pop"
# A logo that has just sprung together keeps its shape, and is only lit.
AFTER_LOGO_ZOOM: Settings = {"scene": "shine", "shine": {"sparkle": False}}
# A shot that has one of these of its own is about the artwork.
HERO_KEYS = frozenset({"scene", "mode", "intro", "outro", "text", "partner", "old_logo", "taps"})

Page = tuple[StoryPage, Colour]


@dataclass(frozen=True)
class DirectedShot:
    job: Job
    """An ordinary job, with the shot's length and page."""
    number: int
    start: Fraction
    seconds: Fraction
    transition: str
    transition_seconds: Fraction
    """Its transition runs from its start, over the shot before."""
    reading_seconds: float

    @property
    def end(self) -> Fraction:
        return self.start + self.seconds


@dataclass
class _Draft:
    job: Job
    is_hero: bool
    is_tick: bool
    """Whether it is a step of a countdown."""
    has_usual_scene: bool
    transition: str = "cut"
    page: Colour | None = None
    """The page's colour, once it is settled."""
    scene_seconds: Fraction = Fraction(0)
    piece_colour: Colour | None = None
    """The colour of the piece of its artwork into which a page can shrink."""


def direct(story: Job, start: Fraction) -> list[DirectedShot]:
    """Return the shots of a story in which the first begins at `start`."""
    drafts = [_draft_of(story, index) for index in range(len(story.shots))]
    _choose_transitions(drafts)
    sweeper = PageSweeper(story.options.size)
    for draft in (draft for draft in drafts if draft.is_hero):
        _measure_hero(draft)
        sweeper.let_go()
    _choose_pages(drafts)

    options, given = story.options, [draft.job.options.duration for draft in drafts]
    wanted = [
        exact(own) if own else _usual_length(draft, index == 0, index == len(drafts) - 1)
        for index, (draft, own) in enumerate(zip(drafts, given, strict=True))
    ]
    total, beat = options.duration and exact(options.duration), options.bpm and 60 / exact(options.bpm)
    start = min(start, total / 8) if total else start
    start = start // beat * beat or start if beat else start
    lengths = shot_lengths(wanted, list(map(bool, given)), total - start if total else None, beat or None)
    if sum(lengths) > MAX_SECONDS:
        advice = f"last {float(sum(lengths)):g} s, past the limit of {MAX_SECONDS} s; shorten them, or leave some out"
        raise ProblemsError(story.name, [Problem("shots", advice)])
    starts = accumulate(lengths, initial=start)
    return [_timed(draft, number, next(starts), lengths[number - 1]) for number, draft in enumerate(drafts, 1)]


def last_shot(story: Job) -> Job:
    """Return the last shot as a job by itself, with the logo in it."""
    job = story.shots[-1]
    return job.changed({"transition": None, "duration": None} | ({} if _names_scene(job) else {"scene": USUAL_SCENE}))


def _draft_of(story: Job, index: int) -> _Draft:
    """Return a shot's draft. One that does not star the artwork keeps the logo only for colours and signature."""
    job, is_hero = story.shots[index], _is_hero(story, index)
    options = job.options
    has_usual_scene = not (_names_scene(job) or options.old_logo)
    # Each page gets a pattern of its own.
    settings: Settings = {} if "seed" in story.options.shots[index] else {"seed": options.seed ^ index}
    if is_hero:
        settings |= _leading_words(job, is_hero) if options.caption else {}
        settings |= {} if _names_scene(job) else {"scene": "morph" if options.old_logo else USUAL_SCENE}
    else:
        assets = {key: asset for key, asset in job.assets.items() if key not in options.partner_files}
        job = replace(job, assets=assets, own_passes=())
        settings |= dict.fromkeys(HERO_KEYS) | _leading_words(job, is_hero) | {"scene": "still", "logo": NO_LOGO}
    shot = Shot(is_hero, is_last=index == len(story.shots) - 1)
    return _Draft(replace(job.changed(settings), shot=shot), is_hero, _is_tick(story.shots, index), has_usual_scene)


def _names_scene(job: Job) -> bool:
    return "scene" in job.options.model_fields_set or bool(job.own_scene)


def _is_hero(story: Job, index: int) -> bool:
    """Whether a shot stars the artwork."""
    job, own = story.shots[index], story.options.shots[index]
    if _names_scene(job) or HERO_KEYS & own.keys():
        return True
    options = job.options
    has_picture = bool(options.photo or options.screenshot)
    closes = index == len(story.shots) - 1 and not (has_picture or options.number)
    is_empty, zooms = not (options.still_words or has_picture), options.transition == "logo" and index > 0
    return options.has_own_artwork and (closes or is_empty or zooms or "logo" in own)


def _leading_words(job: Job, is_hero: bool) -> Settings:
    """Return settings with a headline. Given one, even an empty one, a caption is set as the style's page has it."""
    options = job.options
    is_strip = options.size.width >= STRIP * options.size.height
    if options.headline or options.number or (is_hero and not is_strip):
        return {"headline": options.headline or ""}
    # A caption or a button is set small, to go under something, so on its own it leads instead.
    lead = "caption" if options.caption or options.photo or options.screenshot else "button"
    return {"headline": getattr(options, lead) or "", lead: None, "emphasis": "none"}


def _is_tick(shots: Sequence[Job], index: int) -> bool:
    """Whether a shot's number is one more than the next shot's, or one less than the last's."""
    numbers = [
        (shots[at].options.number or "").strip() if 0 <= at < len(shots) else "" for at in range(index - 1, index + 2)
    ]
    before, own, after = (int(each) if each.isdecimal() else None for each in numbers)
    return own is not None and (before == own + 1 or after == own - 1)


def _choose_transitions(drafts: Sequence[_Draft]) -> None:
    turn = 0
    for index, draft in enumerate(drafts[1:], 1):
        job, options = draft.job, draft.job.options
        if job.stepped or (draft.is_tick and drafts[index - 1].is_tick and not options.transition):
            continue
        if options.transition:
            draft.transition = options.transition
        elif (
            draft.is_hero
            and index == len(drafts) - 1
            and not (options.intro or options.number or drafts[index - 1].is_hero)
        ):
            draft.transition = "logo"
        else:
            usual = _look(job).transitions
            draft.transition, turn = usual[turn % len(usual)], turn + 1
        if job.motion < LEAST_SWEEPING and draft.transition != "cut":
            draft.transition = "fade"


def _measure_hero(draft: _Draft) -> None:
    """Lay a hero's shot out at its scene's own length, to learn that, its page and where a page could land."""
    if draft.transition == "logo":
        # The transition is how the logo arrives.
        draft.job = draft.job.changed({"intro": None} | (AFTER_LOGO_ZOOM if draft.has_usual_scene else {}))
    compositor = Compositor(draft.job.changed({"duration": None}))
    draft.scene_seconds, draft.page = compositor.seconds, compositor.layout.background
    if draft.transition == "logo":
        landing = landing_in(compositor)
        draft.transition, draft.piece_colour = ("logo", landing.colour) if landing else ("wipe", None)


def _choose_pages(drafts: Sequence[_Draft]) -> None:
    """Give the other shots the style's pages in turn, each unlike its neighbours."""
    free = [index for index, draft in enumerate(drafts) if not draft.is_hero and draft.job.options.background is None]
    for index in free:
        draft, following = drafts[index], drafts[min(index + 1, len(drafts) - 1)]
        if following.piece_colour and draft.job.motion >= LEAST_LIVELY:
            _match_piece(draft, following.piece_colour, following.page)
    choices = {index: _pages(drafts[index].job) for index in free if drafts[index].page is None}
    settled = [draft.page for draft in drafts]
    # It opens on the style's first page, unless another leads to fewer pages that are alike in a row.
    tries = (_cycled_pages(choices, settled, first) for first in range(max(map(len, choices.values()), default=1)))
    for index, page in min(tries, key=lambda tried: tried[1])[0].items():
        _set_page(drafts[index], *page)


def _cycled_pages(
    choices: Mapping[int, Sequence[Page]], settled: Sequence[Colour | None], turn: int
) -> tuple[dict[int, Page], int]:
    """Return a page for each shot that has choices, and how many of them are like the page before or after."""
    colours, chosen, clashes = dict(enumerate(settled)), {}, 0
    for index, pages in choices.items():
        alikeness = [sum(alike(colour, colours.get(at)) for at in (index - 1, index + 1)) for _, colour in pages]
        at = min(range(len(pages)), key=lambda at: (alikeness[at], (at - turn) % len(pages)))
        chosen[index], colours[index] = pages[at], pages[at][1]
        turn, clashes = at + 1, clashes + alikeness[at]
    return chosen, clashes


def _match_piece(draft: _Draft, piece: Colour, next_page: Colour | None) -> None:
    """Colour a page like the piece that it shrinks into, if its style has a page for that."""
    pages = _pages(draft.job)
    vivid = next((page for page, _ in pages if page.background[0] in ("field", "brand")), None)
    nearest = min(pages, key=lambda each: distance(each[1], piece))
    if vivid and piece.chroma >= HUED and not draft.job.options.colors and not alike(piece, next_page):
        _set_page(draft, vivid, piece)
    elif distance(nearest[1], piece) < NEAR_PIECE and not alike(nearest[1], next_page):
        _set_page(draft, *nearest)


def _pages(job: Job) -> list[Page]:
    """Return the style's pages for a story, or those of them in the job's theme, with their colours."""
    theme, palette, pages = job.options.theme, palette_of(job), _look(job).pages
    if not (pages := tuple(page for page in pages if theme in (None, page.theme))):
        styles = {each: job.changed({"theme": each}).style for each in ([theme] if theme else ["light", "dark"])}
        pages = tuple(
            StoryPage.model_construct(theme=each, background=(style and style.background) or ("paper",))
            for each, style in styles.items()
        )
    # Pages that change are what flashes in a quick story.
    return [
        (page, palette.colours(page.background)[0]) for page in (pages if job.motion >= LEAST_LIVELY else pages[:1])
    ]


def _set_page(draft: _Draft, page: StoryPage, colour: Colour) -> None:
    assert draft.job.shot is not None
    options = draft.job.options
    if options.caption and not options.colors and WHITE.contrast(colour) >= LARGE_CONTRAST:
        # Otherwise the large words would be white and the caption black.
        colour = with_contrast(colour, WHITE)
    draft.job = replace(draft.job.changed({"theme": page.theme}), shot=replace(draft.job.shot, page=(colour,)))
    draft.page = colour


def _look(job: Job) -> StoryLook:
    assert job.style is not None
    return job.style.story


def alike(page: Colour, other: Colour | None) -> bool:
    return other is not None and distance(page, other) < ALIKE


def _reading(job: Job) -> float:
    return reading_seconds(job.options.still_words.values())


def _counts(draft: _Draft) -> bool:
    """Whether a shot's number counts up. A single digit, or a step of a countdown, does not."""
    digits = sum(map(str.isdecimal, draft.job.options.still_words.get("number", "")))
    return digits > 1 and not draft.is_tick


def _usual_length(draft: _Draft, is_first: bool, is_last: bool) -> Fraction:
    options, pace = draft.job.options, PACES[draft.transition]
    seconds = pace.seconds * pace.words_start + max(SHORTEST, _reading(draft.job))
    seconds += HOOK * is_first + PICTURE * bool(options.photo or options.screenshot) + COUNT * _counts(draft)
    if draft.is_tick and not draft.is_hero and options.still_words.keys() == {"number"}:
        seconds = TICK
    elif is_last:
        seconds = max(seconds, ENDING)
    if draft.is_hero:
        # The scene's length includes its hold.
        return tenths(max(seconds + options.hold, pace.seconds + draft.scene_seconds))
    return tenths(seconds + options.hold)


def _timed(draft: _Draft, number: int, start: Fraction, seconds: Fraction) -> DirectedShot:
    job, pace = draft.job, PACES[draft.transition]
    options, entering = job.options, min(exact(pace.seconds), exact(MOST_IN_TRANSITION) * seconds)
    counts, settings = _counts(draft) and job.motion == 1, dict[str, object]()
    arriving = min(NUMBER_ARRIVES if counts else WORDS_ARRIVE, MOST_ARRIVING * float(seconds))
    if draft.transition == "cut" and not (options.reveal or options.intro):
        # With nothing to hide their absence, the words are there from the first frame.
        settings["reveal"], arriving = "none", arriving * counts
    elif counts and not options.reveal:
        # It fades in as it counts, so that no false figure stands still. Digits that rose would flash.
        settings["reveal"] = "fade"
    scene_start = entering if draft.is_hero and not options.intro else Fraction(0)
    assert job.shot is not None
    shot = replace(
        job.shot,
        scene_start=scene_start,
        words_start=float(entering) * pace.words_start,
        words_seconds=0 if job.stepped or options.intro else arriving,
        counts=counts,
    )
    settings |= {"duration": float(seconds - scene_start), **({} if draft.is_hero else {"hold": None})}
    job = replace(job.changed(settings), shot=shot)
    return DirectedShot(job, number, start, seconds, draft.transition, entering, _reading(job))
