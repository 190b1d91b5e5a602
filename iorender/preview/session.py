"""What is being previewed: a preset, the edits not yet saved to it, and the picture of those that work."""

import re
import struct
import time
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from iorender.config.job import Job
from iorender.config.settings import Settings, merged, nested
from iorender.core.errors import InputError, IorenderError, Problem, ProblemsError
from iorender.deliver.calming import calmed, can_calm, playback_at
from iorender.deliver.planned import Plan, PlannedFile
from iorender.deliver.playback import Renderer, playback_of
from iorender.deliver.prepare import prepare
from iorender.preview.document import Document, Edits, value_at
from iorender.preview.history import History
from iorender.preview.overrides import named_files, overrides_of
from iorender.preview.shot_text import ShotTable
from iorender.preview.view import KIT, View, chosen_format, is_still, output_name, targets_of
from iorender.rendering.compositor import Compositor
from iorender.rendering.story import Story

# The picture is planned as a file, in a folder where none of the user's stands in its way.
UNWRITTEN = ".iorender-preview/picture"
SETTLE_SECONDS = 0.6


class Session:
    """A preset, its unsaved edits and their picture. For one thread at a time."""

    def __init__(self, name: str) -> None:
        self.document = Document(name)
        self.history = History()
        self.view = View()
        self.revision = 0
        self.error: str | None = None
        self.problems: list[Problem] = []
        """Those parts of the error that belong to a key."""
        self.unreadable: str | None = None
        """What is wrong with the preset on disk, if it is not TOML."""
        self.recovery = self.document.recovery_file()
        """Unsaved work from an earlier preview, while it is on offer."""
        self.stopping = False
        """Whether edits are only to be recorded, as nobody will see their picture."""
        self._settle_at: float | None = None
        self._motion = 1.0
        self.shown_edits = Edits()
        """The edits of the picture, which has the last good value in place of a mistake."""
        self._shown_settings = Settings()
        try:
            self._build({})
        except ProblemsError as error:
            if not self._build_despite(error):
                raise
        self._stamps = self._stamp()

    @property
    def job(self) -> Job:
        return self.plan.job

    @property
    def renderer(self) -> Renderer:
        return self.playback.renderer

    @property
    def story(self) -> Story | None:
        return self.renderer if isinstance(self.renderer, Story) else None

    @property
    def shot_index(self) -> int | None:
        """The index of the shot that the controls are for, if any. An emoji shows the last."""
        last = len(self.job.options.shots) - 1
        if last < 0 or self.view.shot is None:
            return None
        return min(self.view.shot, last) if self.story else last

    @property
    def compositor(self) -> Compositor:
        """The compositor of the one page, or of a story's selected shot."""
        renderer = self.renderer
        return renderer.compositor_of(self.shot_index or 0) if isinstance(renderer, Story) else renderer

    @property
    def page_job(self) -> Job:
        """The job that the controls are for, before a target or a story has adapted it."""
        return self.job if self.shot_index is None else self.job.shots[self.shot_index]

    @property
    def is_transparent(self) -> bool:
        return self.story.transparent if self.story else self.compositor.layout.background.alpha < 255

    @property
    def edits(self) -> Edits:
        return self.history.present

    @property
    def changed(self) -> bool:
        """Whether stopping now would lose something."""
        edits, written = self.edits_to_save(), self.document.written
        return self.document.deleted or any(value != value_at(written, key) for key, value in edits.items())

    def settings(self, edits: Edits | None = None) -> Settings:
        """Return the preset with these edits, by default the user's."""
        overrides = overrides_of(self.edits if edits is None else edits, self.document.folder)
        return merged(self.document.preset.settings, overrides)

    def shots_as_written(self, edits: Edits | None = None) -> list[ShotTable]:
        shots = (self.edits if edits is None else edits).get("shots", self.document.written.get("shots"))
        return [shot for shot in shots if isinstance(shot, ShotTable)] if isinstance(shots, list) else []

    def file_with(self, edits: Edits) -> PlannedFile:
        """Return the file that the picture would be of, with other edits."""
        return self._planned(overrides_of(edits, self.document.folder))[1]

    def edit(self, edits: Edits, withdrawn: Collection[str] = (), gesture: str = "") -> None:
        """Record edits and refresh the picture. Keys that are `withdrawn` go back to what the preset says."""
        kept = {key: value for key, value in self.edits.items() if key not in withdrawn} | edits
        written = self.document.written
        self.history.record(
            {key: value for key, value in kept.items() if value is not None or value_at(written, key) is not None},
            gesture,
        )
        self.refresh(in_gesture=bool(gesture))

    def look(self, view: View) -> None:
        before, self.view = self.view, view
        if (before.format, before.target) != (view.format, view.target):
            self.refresh()

    def follow_disk(self) -> bool:
        """Take up any change to the preset or its files. Where the page changed the same key, the disk wins."""
        if (stamps := self._stamp()) == self._stamps:
            return False
        self._stamps, before, self.unreadable = stamps, self.document.preset.settings, None
        try:
            if not self.document.deleted:
                self.document.reload()
        except InputError as error:
            self.unreadable = str(error)
        after = self.document.preset.settings
        changed = {key for key in [*self.edits, "taps"] if value_at(before, key) != value_at(after, key)}
        changed |= {"tap.taps"} if "taps" in changed else set()
        overruled = [key for key in self.edits if key in changed]
        self.edit({}, overruled)
        if overruled:
            self.notices.insert(0, f"The file changed {', '.join(overruled)}; Undo brings back your unsaved value")
        return True

    def edits_to_save(self) -> Edits:
        """Return the edits, with the size also given to a target that would overrule a preset's own."""
        size, target = self.renderer.size, self.file.target
        if not (target and self.edits.get("size") and len(self.job.options.for_) == 1):
            return self.edits
        return self.edits if target.keeps_size(size) else self.edits | {f"targets.{target.name}.size": str(size)}

    def save(self) -> Path:
        if self.error:
            raise InputError("Nothing was saved, as there is a mistake to mend first.")
        edits = self.edits_to_save()
        replaced = {key: value_at(self.document.written, key) for key in edits}
        path = self.document.save(edits)
        written = self.document.written
        self.history.rebase(
            lambda step: {key: value for key, value in (replaced | step).items() if value != value_at(written, key)}
        )
        self._stamps = {}
        self.refresh()
        return path

    def frame(self, moment: float) -> bytes:
        """Return a frame for the page: the canvas's size, the patch's box, the background, then the pixels."""
        picture = self.renderer.picture(min(Fraction(round(moment * 600), 600), self.renderer.seconds))
        if picture.backdrop is not None:
            picture = replace(picture, origin=(0, 0), patch=picture.full())
        return struct.pack("<6I4B", *picture.size, *picture.box, *picture.background) + picture.patch.tobytes()

    def unjudged_file(self) -> PlannedFile | None:
        """Return the file, once, if its flashing has yet to be judged and the user has paused."""
        if self._settle_at is None or time.monotonic() < self._settle_at:
            return None
        self._settle_at = None
        return self.file

    def settle(self, file: PlannedFile, motion: float) -> bool:
        """Calm the picture to the motion that its file was judged to bear. Returns whether it changed."""
        if file is not self.file or motion == self._motion:
            return False
        self.playback, self._motion = playback_at(file, motion), motion
        self.revision += 1
        return True

    def refresh(self, in_gesture: bool = False) -> None:
        if self.stopping:
            return
        self.revision += 1
        self.error, self.problems = self.unreadable, []
        try:
            self._build(self.edits, in_gesture)
        except ProblemsError as error:
            self._build_despite(error, in_gesture)
        except IorenderError as error:
            self.error = self.unreadable or str(error)
        # Only files that are newly named: a change to any other is still to be noticed.
        self._stamps = {path: self._stamps.get(path, stamp) for path, stamp in self._stamp().items()}

    def _build_despite(self, error: ProblemsError, in_gesture: bool = False) -> bool:
        """Show each wrong key at its last good value, so that other changes still show. Returns whether that worked."""
        self.error = self.unreadable or str(error)
        found = (Problem(re.sub(r"(?<!^shots)\[.*", "", where), message) for where, message in error.problems)
        self.problems = list(dict.fromkeys(found))
        wrong, before = {problem.where for problem in self.problems}, self.shown_edits
        edits = {key: value for key, value in self.edits.items() if key not in wrong}
        edits |= {key: before[key] for key in wrong if key in before}
        if in_shots := {key for key in wrong if key.startswith("shots[")}:
            edits["shots"], wrong = self._mended_shots(in_shots), wrong - in_shots
        # The second try is for a mistake in the preset itself.
        for stand_ins in [set[str]()] * (edits != self.edits) + [wrong - edits.keys()]:
            with suppress(IorenderError):
                self._build(edits, in_gesture, stand_ins)
                return True
        return False

    def _mended_shots(self, wrong: set[str]) -> list[ShotTable]:
        """Return the shots with each wrong key at its last good value, or unset if shots have come or gone since."""
        shots, before = self.shots_as_written(), self.shots_as_written(self.shown_edits)
        for where in wrong:
            number, key = where.removeprefix("shots[").split("].", 1) if "]." in where else ("0", "")
            if 0 <= (index := int(number) - 1) < len(shots):
                good = value_at(before[index], key) if len(before) == len(shots) else None
                is_same = good == value_at(shots[index], key)
                shots[index] = ShotTable(merged(shots[index], nested(key, None if is_same else good)))
        return shots

    def _build(self, edits: Edits, in_gesture: bool = False, stand_ins: Collection[str] = ()) -> None:
        """Make the picture for these edits. The keys of `stand_ins` keep the values that it has now."""
        preset, overrides = self.document.preset, overrides_of(edits, self.document.folder)
        for key in stand_ins:
            overrides = merged(overrides, nested(key, value_at(self._shown_settings, key)), keep_unset=True)
        plan, file = self._planned(overrides)
        is_hurried = in_gesture or bool(file.job.options.shots)
        playback = playback_at(file, self._motion if is_hurried else 1)
        if is_hurried and can_calm(file, playback):
            # Judging flashes takes a whole render, which a story or a drag cannot wait for. The last verdict stands.
            self._settle_at = time.monotonic() + SETTLE_SECONDS
        else:
            playback = playback if playback.renderer.job.motion == 1 else playback_of(file)
            playback, self._settle_at = calmed(file, playback), None
        self._motion = playback.renderer.job.motion
        self.plan, self.file, self.playback = plan, file, playback
        self.shown_edits, self._shown_settings = edits, merged(preset.settings, overrides)
        self.notices = [*playback.renderer.notices]

    def _planned(self, overrides: Settings) -> tuple[Plan, PlannedFile]:
        preset = self.document.preset
        targets = targets_of(merged(preset.settings, overrides))
        # In a kit, the plan picks a format that the target can have.
        format = chosen_format(self.view, targets, KIT)
        # What only some formats cannot hold is for an export to refuse.
        output = output_name(UNWRITTEN, format if targets or is_still(format) else "gif")
        plan = prepare(preset, overrides | {"output": output, "poster": None})
        viewed = (file for file in plan.files if file.target and file.target.name == self.view.target)
        return plan, next(viewed, plan.files[0])

    def _stamp(self) -> dict[Path, object]:
        files = [*filter(None, [self.document.preset.path]), *self.job.inputs, *named_files(self.settings())]
        # A brand or a style may name a file that is yet to come, which changes its folder.
        is_awaiting = any(where in ("brand", "style") for where, _ in self.problems)
        stamps: dict[Path, object] = dict.fromkeys([*files, *(file.parent for file in files if is_awaiting)])
        for path in stamps:
            with suppress(OSError, ValueError):
                status = path.stat()
                stamps[path] = status.st_mtime_ns, status.st_size, status.st_ino
        return stamps
