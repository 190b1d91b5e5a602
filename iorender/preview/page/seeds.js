import { byId, element } from "./dom.js";

const SHOWN = 6;
// Thumbnails wait until the user has paused for breath.
const QUIET_MILLISECONDS = 900;

/** The same settings under several seeds, side by side. */
export class Seeds {
  #first = 0;
  #drawnFrom;
  #timer;

  constructor(choose) {
    this.buttons = Array.from({ length: SHOWN }, (_, index) =>
      element("button", { onclick: () => choose(this.#first + index) }, element("img", { alt: "" }), element("span")),
    );
    byId("takes").append(...this.buttons);
    byId("more").onclick = () => {
      this.#first += SHOWN;
      this.update(this.state);
    };
  }

  update(state) {
    const { seed, ...settings } = state.values;
    const onlySeedChanged = this.state && seed !== this.state.values.seed;
    if (seed !== this.state?.values.seed) this.#first = seed - (seed % SHOWN);
    this.state = state;
    this.buttons.forEach((button, index) => {
      button.lastChild.textContent = this.#first + index;
      Object.assign(button, { ariaLabel: `Seed ${this.#first + index}`, ariaPressed: this.#first + index === seed });
    });
    const from = JSON.stringify([settings, this.#first]);
    if (state.error || (onlySeedChanged && from === this.#drawnFrom)) return;
    this.#drawnFrom = from;
    for (const { firstChild: image } of this.buttons) image.classList.add("old");
    clearTimeout(this.#timer);
    const timer = (this.#timer = setTimeout(() => this.#draw(timer), QUIET_MILLISECONDS));
  }

  async #draw(timer) {
    for (const [index, { firstChild: image }] of this.buttons.entries()) {
      const response = await fetch(`seed/${this.#first + index}`).catch(() => null);
      if (timer !== this.#timer || !response?.ok) return;
      URL.revokeObjectURL(image.src);
      image.src = URL.createObjectURL(await response.blob());
      image.classList.remove("old");
    }
  }
}
