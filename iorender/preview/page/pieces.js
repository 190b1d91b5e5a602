import { byId, clamp, svgElement } from "./dom.js";

// Each hue is this far round from the last, so that neighbours differ.
const GOLDEN_DEGREES = 137.5;
const MOST_NUMBERED = 30;
// In the window's pixels.
const BADGE_RADIUS = 9;

/** The artwork's pieces, tinted and numbered on the resting picture, and the rule that cuts them. */
export class Pieces {
  #layer = byId("outlines");
  #drawnFrom;

  constructor(link, player) {
    this.player = player;
    byId("pieces").onclick = () => this.#show(!this.#isShown);
    byId("arrange").addEventListener("click", () => this.#show(false));
    for (const button of byId("rules").children) {
      button.onclick = () => link.set("pieces", button.value === "auto" ? null : button.value);
    }
    // The outlines fit only the resting picture.
    player.addEventListener("jump", () => this.#isShown && (player.playing || player.time !== this.state.rest) && this.#show(false));
  }

  update(state) {
    this.state = state;
    byId("pieces").hidden = !state.hasPieces;
    for (const button of byId("rules").children) button.ariaPressed = button.value === (state.values.pieces ?? "auto");
    if (this.#isShown && state.revision !== this.#drawnFrom) this.#show(state.hasPieces);
  }

  get #isShown() {
    return byId("pieces").ariaPressed === "true";
  }

  async #show(shown) {
    const { revision, rest, size } = this.state;
    byId("pieces").ariaPressed = shown;
    byId("cutting").hidden = !shown;
    this.#layer.replaceChildren();
    this.#drawnFrom = shown ? revision : null;
    if (!shown) return;
    this.player.pauseAt(rest);
    const pieces = await (await fetch("pieces")).json();
    if (revision !== this.#drawnFrom) return;
    byId("count").textContent = pieces.length === 1 ? "1 piece, by:" : `${pieces.length} pieces, by:`;
    const hue = (index) => `hsl(${index * GOLDEN_DEGREES} 80% 42%)`;
    const shapes = pieces.map(({ path }, index) => svgElement("path", { d: path, color: hue(index) }));
    const scale = size[0] / this.#layer.clientWidth;
    const reach = (BADGE_RADIUS + 3) * scale;
    // A style may run the artwork off the page.
    const within = (place, axis) => clamp(place, reach, size[axis] - reach);
    const badges = pieces.map(({ top: [x, y] }, index) => {
      const transform = `translate(${within(x, 0)} ${within(y - reach, 1)}) scale(${scale})`;
      return svgElement("g", { transform, color: hue(index) }, svgElement("circle", { r: BADGE_RADIUS }), svgElement("text", {}, index + 1));
    });
    this.#layer.setAttribute("viewBox", `0 0 ${size[0]} ${size[1]}`);
    this.#layer.replaceChildren(...shapes, ...(pieces.length <= MOST_NUMBERED ? badges : []));
  }
}
