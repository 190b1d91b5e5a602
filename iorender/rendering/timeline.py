"""Which scene and mode show when."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal, NamedTuple

from iorender.config.choices import mode_name, read_mode
from iorender.config.job import Job
from iorender.config.slots import font_for
from iorender.config.values import MAX_SECONDS
from iorender.core.clock import exact
from iorender.core.errors import InputError
from iorender.core.hints import Hints
from iorender.core.registry import EFFECTS, SCENES, Entry
from iorender.layout.fill import keyline_width
from iorender.layout.inks import palette_of
from iorender.layout.layout import Layout
from iorender.rendering.runs import Run, Transition
from iorender.scenes.protocols import Switching
from iorender.scenes.scene import Stage

Phase = Literal["intro", "main", "hold", "outro"]


@dataclass(frozen=True)
class Stretch:
    """A span of the clip with one scene and one mode. It lasts until the next starts."""

    start: Fraction
    phase: Phase
    run: Run
    passes: tuple[Entry, ...]

    @property
    def mode(self) -> str:
        return mode_name(entry.name for entry in self.passes)


class Moment(NamedTuple):
    """The start of a stretch, as it is reported."""

    time: Fraction
    phase: Phase
    scene: str
    mode: str
    shot: int | None = None


class Timeline:
    """Intro, scene, hold and outro, handing over at the resting picture."""

    def __init__(self, job: Job, layout: Layout) -> None:
        options = job.options
        one_way = job.scene.load().one_way and not job.opens_at_rest
        self.usual_plays = 1 if one_way or bool(options.intro) != bool(options.outro) else None
        self.notices: list[str] = []
        stage, hold = stage_of(job, layout), exact(options.hold)
        if stage.seconds and stage.hands_over:
            runs, hold = self._fitted(job, layout, stage, stage.seconds, hold)
        else:
            runs = _runs(job, layout, stage, {})
        self.main = runs["main"]

        self.stretches: list[Stretch] = []
        self.seconds = job.shot.scene_start if job.shot else Fraction(0)
        for phase, run in runs.items():
            run.start = self.seconds
            self.stretches += (
                _main_stretches(job, run) if run is self.main else [Stretch(run.start, phase, run, job.passes)]
            )
            self.seconds = run.end
            if run is self.main and hold:
                self.stretches.append(replace(self.stretches[-1], start=run.end, phase="hold"))
                self.seconds += hold
        # A shot's scene waits, on its opening picture, for the transition.
        self.stretches[0] = replace(self.stretches[0], start=Fraction(0))
        if self.seconds > MAX_SECONDS:
            raise InputError(f"with its hold it lasts {float(self.seconds):g} s, past the limit of {MAX_SECONDS} s")
        self.rest = self.main.start + (self.main.scene.rest or 0)
        self.runs = list(dict.fromkeys(stretch.run for stretch in self.stretches))
        if job.contained:
            keyline = keyline_width(layout.canvas, layout.outline_style) if layout.outline else 0
            for run in self.runs:
                run.limit = layout.canvas.box.grown(-keyline - 1)
        self.notices += [notice for run in self.runs for notice in run.scene.notices]

    def _fitted(
        self, job: Job, layout: Layout, stage: Stage, seconds: Fraction, hold: Fraction
    ) -> tuple[dict[Phase, Run], Fraction]:
        """The runs and the hold that add up to `seconds`. The scene takes what is left; if too little, all hurry."""
        natural = _runs(job, layout, replace(stage, seconds=None), {})
        scene = natural.pop("main").scene
        needed = (scene.shortest or scene.seconds) + sum(run.scene.seconds for run in natural.values())
        if (kept := min(hold, max(seconds - needed, seconds / 3))) < hold:
            self.notices.append(f"hold {float(hold):g} became {float(kept):.2g}, to fit in {float(seconds):g} s")
        share = min(Fraction(1), Fraction(seconds - kept, needed))
        lengths = {phase: run.scene.seconds * share for phase, run in natural.items()}
        return _runs(job, layout, replace(stage, seconds=seconds - kept - sum(lengths.values())), lengths), kept

    def at(self, time: Fraction) -> Stretch:
        return self.stretches[bisect_right(self.stretches, time, key=lambda stretch: stretch.start) - 1]

    def lowest(self, host: Run) -> int:
        """The last row that a scene may reach."""
        return (host.bounds or host.stage.canvas.size.box).bottom

    def sample_times(self) -> list[Fraction]:
        """A few moments that between them show the clip's colours, in order."""
        times = {stretch.start for stretch in self.stretches}
        for run in self.runs:
            own = (run.start + time for time in run.scene.sample_times())
            times.update(time for time in own if time < self.seconds and self.at(time).run is run)
        return sorted(times)


def hints_of(job: Job, passes: Sequence[Entry]) -> Hints:
    """Return the hints of the first pass, which is the one that sees the scene."""
    return passes[0].load().hints(job.options.table(passes[0])) if passes else Hints()


def stage_of(job: Job, layout: Layout) -> Stage:
    options, box = job.options, layout.placement.box
    return Stage(
        size=box.size,
        room=layout.placement.room,
        canvas=layout.canvas.box.moved(-box.left, -box.top),
        background=layout.stage_colour,
        seconds=None if options.duration is None else exact(options.duration),
        loop=options.loop or bool(options.outro) or job.opens_at_rest,
        hands_over=bool(options.intro or options.outro or options.hold),
        followed=bool(options.outro or options.hold),
        transitions=bool(options.intro) + bool(options.outro),
        stepped=job.stepped,
        seed=options.seed,
        colours=options.colors,
        motion=job.motion * (look.motion if (look := layout.composition.artwork.style) else 1),
        hints=hints_of(job, job.passes),
        filtered=bool(job.passes),
        artwork=layout.artwork,
        old_artwork=layout.old_artwork,
        opens_at_rest=job.opens_at_rest,
        number=(options.number or "").strip(),
        font=font_for("headline", job.assets),
        sprite=layout.sprite,
        taps=options.taps,
        codes=options.codes,
        palette=palette_of(job),
        alone=not (options.has_slots or layout.composition.plates) and box[:3] == layout.canvas.box[:3],
    )


def _runs(job: Job, layout: Layout, stage: Stage, lengths: Mapping[Phase, Fraction]) -> dict[Phase, Run]:
    """Return the runs in order. `stage` is the main scene's, and `lengths` override the intro's and the outro's."""
    main = Run(job, job.scene, stage)
    if layout.placement.pinned:
        main.pin(layout.placement)
    intro, outro = job.options.intro, job.options.outro

    def transition(phase: Literal["intro", "outro"], name: str | None) -> dict[Phase, Run]:
        own = replace(main.stage, phase=phase, seconds=lengths.get(phase))
        return {phase: Transition(job, SCENES[name], own, main)} if name else {}

    if job.opens_at_rest:
        # The artwork has to leave before it can arrive.
        return {"main": main, **transition("outro", outro or intro), **transition("intro", intro)}
    return {**transition("intro", intro), "main": main, **transition("outro", outro)}


def _main_stretches(job: Job, main: Run) -> list[Stretch]:
    """Return the main scene's opening stretch, then one for each switch that changes something."""
    stretches, runs = [Stretch(main.start, "main", main, job.passes)], {main.name: main}
    for time, name in main.scene.switches() if isinstance(main.scene, Switching) else ():
        last = stretches[-1]
        if name is None:
            stretch = stretches[0]
        elif name in SCENES:
            # The loop closes by switching back, so this scene has no need to.
            left = replace(main.stage, seconds=main.scene.seconds - time, loop=False)
            if name not in runs:
                runs[name] = Run(job, SCENES[name], left)
                runs[name].start = main.start + time
            stretch = replace(last, run=runs[name])
        else:
            stretch = replace(last, passes=tuple(EFFECTS[name] for name in read_mode(name)))
        if (stretch.run, stretch.passes) != (last.run, last.passes):
            stretches.append(replace(stretch, start=main.start + time))
    return stretches
