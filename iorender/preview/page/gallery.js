import { byId, clamp, element, prefersStill, remembered, setChildren } from "./dom.js";

const TABS = { style: "Style", scene: "Scene", occasion: "Occasion", mode: "Mode", intro: "Intro", outro: "Outro", seed: "Seed" };
// These tiles have the picture's shape.
const PAGES = ["style", "occasion"];
// Tiles wait until the user has stopped changing things.
const QUIET_MILLISECONDS = 350;
const LEAD_IN = 0.1;
const MOST_FILMS = 200;

/** The user's page or artwork in each choice of one setting. A click takes that choice. */
export class Gallery {
  #key;
  #buttons = new Map();
  /** The address of each film so far, by its look. */
  #films = new Map();
  #drawnFrom;
  #drawing = new AbortController();

  constructor(link, player) {
    Object.assign(this, { link, player });
    for (const [key, title] of Object.entries(TABS)) {
      const onclick = () => {
        // The last tab's tiles must not be taken for this one's while its list is on the way.
        if (key !== this.#key) byId("tiles").replaceChildren();
        this.#key = key;
        this.update(this.state, 0);
      };
      byId("tabs").append(element("button", { value: key, ariaLabel: `${title} tab`, onclick }, title));
    }
    byId("more").onclick = () => link.ask({ do: "look", seed_page: this.state.seedPage + 1 });
  }

  update(state, wait = this.state ? QUIET_MILLISECONDS : 0) {
    this.state = state;
    // Styles differ in their words.
    this.#key ??= state.values.headline || state.shots.length ? "style" : "scene";
    byId("tiles").style.setProperty("--shape", PAGES.includes(this.#key) ? clamp(state.size[0] / state.size[1], 0.75, 2) : 1.6);
    for (const tab of byId("tabs").children) tab.ariaPressed = tab.value === this.#key;
    byId("more").hidden = this.#key !== "seed";
    byId("chaining").hidden = this.#key !== "mode";
    this.#showChosen();
    const from = `${state.revision}/${state.seedPage}/${state.shot}/${this.#key}`;
    if (from === this.#drawnFrom) return;
    this.#drawnFrom = from;
    this.#drawing.abort();
    const { signal } = (this.#drawing = new AbortController());
    // A request fails when a newer one replaces it, or the server has stopped, which the page says elsewhere.
    setTimeout(() => this.#draw(this.#key, signal).catch(() => {}), wait);
  }

  #showChosen() {
    const chosen = this.state.chosen[this.#key].split(this.#key === "mode" ? "," : undefined);
    for (const button of byId("tiles").children) button.ariaPressed = chosen.includes(button.value);
  }

  async #draw(key, signal) {
    const tiles = await (await fetch(`tiles/${key}`, { signal })).json();
    const buttons = tiles.map((tile) => remembered(this.#buttons, `${key}/${tile.name}`, () => this.#button(key, tile)));
    setChildren(byId("tiles"), buttons);
    this.#showChosen();
    tiles.forEach(({ look }, index) => this.#showFilm(buttons[index], look));
    const isChosen = ([index]) => buttons[index].ariaPressed === "true";
    for (const [index, { name, look }] of [...tiles.entries()].sort((a, b) => isChosen(b) - isChosen(a))) {
      if (this.#films.has(look)) continue;
      const response = await fetch(`tile/${key}/${encodeURIComponent(name)}${prefersStill() ? "?still" : ""}`, { signal });
      if (response.ok) {
        this.#keep(response.headers.get("X-Look"), await response.blob());
        this.#showFilm(buttons[index], look);
      } else Object.assign(buttons[index], { className: "failed", title: await response.text() });
    }
  }

  #keep(look, film) {
    this.#films.set(look, URL.createObjectURL(film));
    if (this.#films.size <= MOST_FILMS) return;
    const [[oldest, address]] = this.#films;
    URL.revokeObjectURL(address);
    this.#films.delete(oldest);
  }

  #showFilm(button, look) {
    const [image, film] = [button.querySelector("img"), this.#films.get(look)];
    if (film && image.src !== film) image.src = film;
    button.className = film ? "" : "waiting";
  }

  #button(key, { name, label, about }) {
    const onclick = ({ shiftKey }) => {
      const passes = this.state.chosen.mode.split(",").filter((pass) => pass !== "home" && pass !== name);
      if (key === "mode" && shiftKey) this.link.set(key, [...passes, name].join(","));
      else if (key === "seed") this.link.set(key, Number.isSafeInteger(Number(name)) ? Number(name) : name);
      else this.link.set(key, name === "none" ? null : name);
      // The choice is seen from its start.
      if (this.player.playing && key !== "mode" && key !== "style") this.player.time = { intro: 0, outro: Math.max(0, this.state.scene[1] - LEAD_IN) }[key] ?? this.state.scene[0];
    };
    const film = element("div", {}, element("img", { alt: "" }));
    return element("button", { value: name, title: about, ariaLabel: `${TABS[key]} ${label}`, onclick }, film, element("span", {}, label));
  }
}
