"""Adapting a job's settings to one target."""

from dataclasses import replace

from iorender.config.file_keys import NO_LOGO
from iorender.config.job import Job
from iorender.config.options import Options
from iorender.config.settings import WORD_SLOTS, Settings
from iorender.config.targets import TargetOptions
from iorender.core.colour import TRANSPARENT
from iorender.core.errors import Problem, the_listed
from iorender.core.files import describe_bytes
from iorender.deliver.planned import PlannedFile
from iorender.deliver.targets import Target
from iorender.formats.output import Output

# Below this rate, frames are seen one by one.
STEPPED_FPS = 6
# A target may hurry a story until its words have this share of their reading time.
MOST_HURRIED = 0.5


def for_target(
    job: Job, output: Output, target: Target, fixed: frozenset[str], alone: bool, problems: list[Problem]
) -> PlannedFile:
    """Return the job's file for a target, whose limits win. A size given for a lone target is kept or refused."""
    rules, notices = target.rules, []
    if job.options.shots and rules.chat:
        from iorender.rendering.story.direction import last_shot

        job = last_shot(job)
        notices.append("shows the last shot alone")
    options = job.options
    problems += _length_problems(job, target)
    asked, fault = "size" in job.overridden and alone, target.size_fault(options.size)
    if asked and fault:
        problems.append(Problem("size", fault))
    size = options.size if asked or options.size in rules.sizes else target.fit(rules.size or options.size)
    if size != options.size and "size" in job.overridden:
        notices.append(f"laid out at {size}, the target's size")
    settings: Settings = {"size": size, "for": ()}

    # A layout's background is its page, and an emoji has no page.
    on_page = options.background is not None and not (rules.chat and options.has_slots)
    if rules.transparent and not on_page and output.format.alpha:
        settings["background"] = TRANSPARENT
        if options.background is not None and options.background_colour != TRANSPARENT:
            keeps = f"--set targets.{target.name}.transparent=false keeps it"
            notices.append(f"left out the background, which is the layout's page; {keeps}")
    elif not output.format.alpha and options.background_colour and options.background_colour.alpha < 255 and not alone:
        settings["background"] = None
        notices.append(f"given a solid background, as {output.format.name.upper()} cannot be transparent")
    given = options.background_colour
    brings_its_own = any(entry.load().background for entry in job.passes)
    if rules.background and job.style and (job.style.background or options.shots) and options.background is None:
        # A style has a page of its own for each of the site's themes.
        settings["theme"] = "dark" if rules.background.dark else "light"
    elif rules.background and settings.get("background", options.background) is None and not brings_its_own:
        settings["background"] = rules.background
    elif rules.background and rules.background.dark and not alone and given and given.alpha and not given.dark:
        settings["background"] = rules.background
        notices.append(f"stands on {rules.background}, as a light background would not suit it")
    elif rules.background and given == TRANSPARENT and options.matte is None:
        settings["matte"] = rules.background
    if options.has_slots:
        settings |= _for_layout(options, rules)
    if rules.max_fps and rules.max_fps < STEPPED_FPS:
        job = replace(job, stepped=True)
    if rules.silent and options.is_audible:
        settings |= {"sound": False, "music": None}
        notices.append("left silent, as the target takes no sound")
    if "link" in output.format.reads and options.link is None:
        notices.append("has no --link, so a click goes nowhere until the ad server gives it an address")
    if rules.min_size and options.max_size and options.max_size < rules.min_size:
        problems.append(
            Problem("max_size", f"{target.name} takes nothing under {describe_bytes(rules.min_size)}; raise it")
        )
    if rules.opens_at_rest and options.shots:
        job = replace(job, opens_at_rest=output.format.animated)
        notices += ["opens on the last shot, as the first frame is all that some clients show"] * job.opens_at_rest
    elif rules.opens_at_rest and options.intro:
        job = replace(job, opens_at_rest=True)
        notices.append("opens at rest and plays the intro last, as the first frame is all that some clients show")
    elif rules.opens_at_rest and job.scene.load().one_way:
        job = replace(job, opens_at_rest=True)
        notices.append("opens on the new logo and comes back to it, as the first frame is all that some clients show")
    if rules.chat:
        job = _for_chat(job, notices)
    if asked or rules.size or rules.sizes or rules.max_width or rules.long_side or rules.min_side:
        fixed |= {"size"}
    return PlannedFile(job.changed(settings), output, target.at_size(size), fixed, tuple(notices))


def _length_problems(job: Job, target: Target) -> list[Problem]:
    longest = min(filter(None, [target.rules.max_seconds, target.rules.stops_within]), default=None)
    if not (longest and job.shots):
        return []
    from iorender.rendering.story.timing import reading_seconds

    reading = sum(reading_seconds(shot.options.still_words.values()) for shot in job.shots)
    fault = f"take {reading:.0f} s to read, and {target.name} takes {longest:g} s at most; leave some out"
    return [Problem("shots", fault)] * (longest < MOST_HURRIED * reading)


def _for_layout(options: Options, rules: TargetOptions) -> Settings:
    """Return the layout settings that the target asks for and the user has not given."""
    layout = Settings()
    if rules.safe_area and options.layout.safe_area is None:
        layout["safe_area"] = rules.safe_area
    # A gradient or a picture has an edge of its own.
    if rules.bordered and options.layout.border is None and options.background == options.background_colour:
        layout["border"] = True
    return {"layout": layout} if layout else {}


def _without_partners(job: Job) -> Job:
    assets = {key: asset for key, asset in job.assets.items() if key not in job.options.partner_files}
    # The built-in logo is no stand-in for partners.
    return replace(job, assets=assets).changed({"partner": None, "logo": job.options.logo or NO_LOGO})


def _for_chat(job: Job, notices: list[str]) -> Job:
    """Return the job as an emoji or sticker: with the icon for its logo, and no words too small to read."""
    settings = Settings()
    if job.options.partner:
        job, settings = _without_partners(job), {"partner": None}
        notices.append("left out the partners, which would be too small to make out")
    options = job.options
    job = replace(job, assets={key: asset for key, asset in job.assets.items() if key not in ("style", "screenshot")})
    if "icon" in job.assets:
        assets = {key: asset for key, asset in job.assets.items() if key != "logo_on_dark"}
        job = replace(job, assets=assets | {"logo": assets["icon"]})
        settings |= {"logo": options.icon, "logo_on_dark": None}
        notices.append(f"shows {job.assets['icon'].name} in place of the logo")
    still = [slot for slot in WORD_SLOTS if slot != "number" or options.sets_number]
    wordy = [*still, "photo", "screenshot", *["text"] * ("logo" in job.assets)]
    settings |= dict.fromkeys([*still, "photo", "screenshot", "emphasis", "layout", "style", "theme"])
    if "logo" not in settings and not options.has_artwork:
        settings["logo"] = NO_LOGO
        if job.only_moves_artwork and (slot := next(iter(options.still_words), None)):
            settings["text"] = options.still_words[slot]
            wordy.remove(slot)
            notices.append(f"shows the {slot}, as there is no logo")
    if dropped := [key for key in wordy if (getattr(options, key) or "").strip()]:
        settings |= dict.fromkeys(dropped)
        notices.append(f"left out {the_listed(dropped)}, which would be too small to read")
    if settings.keys() & {"logo", "partner", "text"} and options.names_parts:
        settings |= {"taps": None, **({"tap": {"taps": None}} if "tap" in options.model_fields_set else {})}
        notices.append("plays the scene's own taps, as yours are for other artwork")
    return replace(job.changed(settings), for_chat=True)
