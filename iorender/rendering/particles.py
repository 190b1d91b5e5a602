"""A job's particles, in its artwork's colours and clear of its artwork and words."""

from typing import TYPE_CHECKING

from iorender.config.job import Job
from iorender.core.nodes import ARTWORK
from iorender.layout.layout import Layout
from iorender.rendering.rasteriser import Rasteriser
from iorender.rendering.timeline import Timeline

if TYPE_CHECKING:
    from iorender.scenes.particles import Particles


def particles_of(job: Job, layout: Layout, timeline: Timeline) -> "Particles | None":
    options, artwork, scene = job.options, layout.artwork, timeline.main.scene
    if not options.particles:
        return None
    from iorender.scenes.particles import Particles, festive

    colours = options.colors or festive((artwork.accents if artwork else ()) or scene.scene_colours)
    kind = layout.particle or options.particles.strip().lower()
    particles = Particles(
        kind,
        options.particle_count,
        layout.canvas,
        timeline.seconds,
        timeline.main.start,
        options.seed,
        colours,
        layout.background,
        job.motion,
        job.contained,
    )
    resting = [node for node in timeline.main.nodes(timeline.rest) if node.id == ARTWORK]
    words = [words.box for words in layout.composition.words_under(timeline.lowest(timeline.main))]
    particles.keep_clear(Rasteriser(layout.canvas)(resting).trimmed().box, words, timeline.rest)
    return particles
