const LABELS = {
  for: "Targets",
  sound: "Sound effects",
  fps: "Frame rate",
  bpm: "Beats a minute",
  text: "Moving text",
  partner: "Partners",
  "layout.artwork.box": "Artwork box",
  "layout.artwork.offset": "Artwork offset",
  "layout.artwork.resize": "Artwork resize",
};

/** What a key's control is called. */
export function labelOf(key) {
  const name = key.split(".").at(-1).replaceAll("_", " ").replace("color", "colour");
  return LABELS[key] ?? name[0].toUpperCase() + name.slice(1);
}
