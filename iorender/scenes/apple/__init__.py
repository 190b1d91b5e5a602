"""An apple falls from a tree. With artwork, the tree leans over it and the landing makes it jump."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from random import Random

import numpy as np

from iorender.artwork.sprite import Sprite
from iorender.core.clock import ease
from iorender.core.cues import Cue
from iorender.core.frame import Floats
from iorender.core.nodes import IDENTITY, PROP, Group, Node, Transform, placing
from iorender.core.paths import extent
from iorender.physics import doodle
from iorender.scenes.apple import drawing
from iorender.scenes.apple.drawing import STALK_TOP, Colours
from iorender.scenes.apple.options import REAL_ONLY, AppleOptions
from iorender.scenes.apple.setting import Setting, lone_tree
from iorender.scenes.apple.staging import JUMP, around_artwork, jumping
from iorender.scenes.apple.timing import DROP, RADIUS, Pose, Timing
from iorender.scenes.scene import Scene, Stage, State

WEIGHT_ARROW = 70


class Apple(Scene):
    Options = AppleOptions
    reads = frozenset({"sprite"})
    has_scenery = True

    def __init__(self, stage: Stage, options: AppleOptions) -> None:
        artwork = stage.artwork
        self.timing = Timing(stage, options)
        self.tick_rate, self.seconds = self.timing.tick_rate, self.timing.seconds
        # With text, the colours are the letters'; an apple of the same would be lost against them.
        given = tuple(() if artwork and artwork.wording else stage.colours or ())[:4]
        usual = Colours().showing_on(stage.background) if artwork else Colours()
        self.paints = Colours(*given, *usual[len(given) :])
        self.scene_colours = artwork.text_colours if artwork and artwork.wording else self.paints
        self.exact_colours = (*self.paints, *(artwork.exact_colours if artwork else ()))

        self.setting = setting = self._set_up(stage, Random(f"{stage.seed}/tree"))
        self.scale, self.bounds = setting.scale, setting.bounds
        self._ground, self._tree = self._group("ground", setting.ground), self._group("tree", setting.tree)
        self._still_bough = self._group("bough", setting.bough)
        self._sprite = Sprite(stage.sprite, 2.3 * RADIUS * self.scale, self.paints.fruit) if stage.sprite else None

    @classmethod
    def create(cls, stage: Stage, options: AppleOptions) -> Scene:
        return (AppleWithArtwork if stage.artwork else cls)(stage, options)

    @classmethod
    def unused(cls, options: AppleOptions, given: frozenset[str]) -> dict[str, str]:
        keys = sorted(options.model_fields_set & REAL_ONLY) if options.physics == "doodle" else []
        return {f"apple.{key}": "--set apple.physics=real" for key in keys[:1]}

    def simulate(self) -> Iterator[State]:
        return map(np.array, self.timing.poses())

    def interpolate(self, before: State, after: State, share: float) -> State:
        """Between rounds the new apple becomes the first one, and there is nothing in between."""
        return before if Pose(*after).grown < Pose(*before).grown else super().interpolate(before, after, share)

    def sample_times(self) -> list[Fraction]:
        return [self.timing.round_seconds * step / self.sample_count for step in range(self.sample_count)]

    def draw(self, state: State) -> list[Node]:
        pose, setting = Pose(*state.tolist()), self.setting
        bough = self._still_bough
        if pose.recoil:
            spring = Transform.rotate(pose.recoil * setting.springiness).about(*setting.fork)
            bough = self._group("bough", setting.bough, spring)
        x, y = setting.centre(pose)
        # It swells a little past full size before it settles.
        size = ease(pose.grown / 0.6) * (1 + 0.12 * math.sin(math.pi * ease((pose.grown - 0.35) / 0.65)) ** 2)
        shadows = drawing.shadow(x, pose.bottom - doodle.GROUND, pose.fallen) + drawing.shadow(0, math.inf, size)
        on_floor = Transform.translate(0, DROP * (setting.stretch[1] - 1))
        nodes = [self._ground, bough, self._tree, self._group("shadows", shadows, on_floor), *self._artwork(pose)]
        if size > 0.02:
            nodes.append(self._fruit("next", STALK_TOP * (1 - size), size, 0, 0, ease((pose.grown - 0.3) / 0.6)))
        if pose.fallen > 0.02:
            hang = STALK_TOP - Transform.rotate(pose.swing).apply(STALK_TOP)
            centre = np.array([x, y + RADIUS * (1 - pose.fallen * (1 - pose.squash))]) + hang
            nodes.append(self._fruit("first", centre, pose.fallen, self._turn(pose) + pose.swing, pose.squash, 1))
        return nodes

    def record(self, state: State) -> dict[str, object]:
        pose = Pose(*state.tolist())
        return {"position": [pose.right, pose.bottom], "turn": pose.turn}

    def forces(self, state: State) -> tuple[Floats, Floats]:
        """Return the apple's place, with arrows for its weight and for any push that holds it up."""
        pose = Pose(*state.tolist())
        if pose.fallen < 0.02:
            pose = Pose()
        held = pose.bottom >= doodle.START[1] or pose.bottom <= doodle.GROUND
        arrows = np.array([[0, WEIGHT_ARROW], [0, -WEIGHT_ARROW]][: 1 + held]) * self.scale
        return np.tile(self.setting.pixel(self.setting.centre(pose)), (len(arrows), 1)), arrows

    def cues(self) -> list[Cue]:
        return self.timing.cues()

    def _set_up(self, stage: Stage, random: Random) -> Setting:
        return lone_tree(stage.size, self.timing.path, self.paints, random)

    def _artwork(self, pose: Pose) -> list[Node]:
        return []

    def _turn(self, pose: Pose) -> float:
        return pose.turn

    def _group(self, id: str, paths: Sequence[Node], transform: Transform = IDENTITY) -> Group:
        """Return paths in the doodle's units as a group on the canvas."""
        return Group(paths, placing(self.scale, self.setting.offset) @ transform, id=id)

    def _fruit(self, name: str, centre: Floats, size: float, turn: float, squash: float, ripeness: float) -> Node:
        shape = Transform.scale(1 + squash * 0.7, 1 - squash) @ placing(size, (0, 0), turn)
        id, place = PROP + name, Transform.translate(*centre) @ shape
        if self._sprite is None:
            return self._group(id, drawing.fruit(self.paints, ripeness), place)
        stalk = drawing.stalk(self.paints)
        on_branch = extent([path.transformed(place) for path in stalk]).top < STALK_TOP[1] + 1
        # Whatever its shape, the sprite's underside goes where the apple's would be.
        sink = (RADIUS * self.scale - self._sprite.reach_down(turn)) * size * (1 - squash)
        x, y = self.setting.pixel(centre)
        sprite = Group([self._sprite.node], Transform.translate(x, y + sink) @ shape, id="sprite")
        return Group([self._group("stalk", stalk if on_branch else [], place), sprite], id=id)


class AppleWithArtwork(Apple):
    calms = True

    def _set_up(self, stage: Stage, random: Random) -> Setting:
        assert stage.artwork
        setting, self.figure = around_artwork(stage.artwork, stage.size, self.timing.path, self.paints, random)
        self._jump = JUMP * setting.scale * stage.motion
        return setting

    def _artwork(self, pose: Pose) -> list[Node]:
        # However hurried the loop, the artwork is down by the time the apple is gone.
        return [jumping(self.figure, pose.landed, self._jump * pose.fallen)]

    def _turn(self, pose: Pose) -> float:
        return self.timing.upright_turn(pose)
