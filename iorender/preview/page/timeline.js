import { byId, clamp, drag, element, isNew } from "./dom.js";

const NUDGE = 1 / 60;
// In pixels, with the gap. Marks are labelled while they fit in few lanes, and otherwise dots.
const LABELLED = { side: 22, lanes: 2 };
const DOTS = { side: 11, lanes: 4 };

/** The clip's stretches, and above them the taps and released balls, to be dragged, nudged or removed. */
export class Timeline {
  #row = byId("marks");
  #chosen = null;
  #drawnFrom;
  // Where marks are on their way to, so that quick nudges add up.
  #heading = new Map();

  constructor(link, player) {
    this.link = link;
    byId("remove").onclick = () => this.#remove(this.#chosen);
    byId("clear").onclick = () => {
      link.ask({ do: "clear" });
      if (player.playing) player.time = this.state.scene[0];
    };
    addEventListener("resize", () => this.state && this.#arrange());
  }

  update(state) {
    this.state = state;
    if (isNew(byId("stretches"), [state.stretches, state.shots, state.shot, state.seconds])) {
      byId("stretches").replaceChildren(...state.stretches.map((each, index) => this.#stretch(each, index)), ...state.shots.map((each, index) => this.#shot(each, index)));
    }
    if (state.revision === this.#drawnFrom) return;
    this.#drawnFrom = state.revision;
    const hadFocus = this.#row.contains(document.activeElement);
    this.#row.classList.toggle("examples", state.examples);
    this.#row.replaceChildren(...state.marks.map((mark, index) => this.#button(mark, index)));
    this.#arrange();
    byId("clear").disabled = !state.marks.length;
    byId("clear").hidden = byId("remove").hidden = this.#row.hidden = !state.pointer;
    this.#choose(this.#chosen === null || !state.marks.length ? null : Math.min(this.#chosen, state.marks.length - 1));
    if (hadFocus) (this.#row.children[this.#chosen] ?? byId("picture")).focus();
  }

  #stretch({ start, phase, scene, mode }, index) {
    const end = this.state.stretches[index + 1]?.start ?? this.state.seconds;
    const name = { main: mode === "home" ? scene : `${scene} · ${mode}`, hold: "hold" }[phase] ?? `${phase}: ${scene}`;
    const node = element("li", { className: phase }, element("b", {}, name), ` ${(end - start).toFixed(1)} s`);
    node.style.width = `${(100 * (end - start)) / this.state.seconds}%`;
    return node;
  }

  /** A shot, shaded for as long as its transition runs. */
  #shot({ start, seconds, transitionSeconds, given }, index) {
    const length = `${seconds.toFixed(1)} s${given.duration ? "" : ", auto"}`;
    const node = element("li", { className: "shot", ariaCurrent: index === this.state.shot }, element("b", {}, index + 1), " ", length);
    node.style.width = `${(100 * seconds) / this.state.seconds}%`;
    node.style.marginLeft = `${index ? 0 : (100 * start) / this.state.seconds}%`;
    node.style.setProperty("--entering", `${(100 * transitionSeconds) / seconds}%`);
    return node;
  }

  /** Put marks that would overlap in lanes, one above another. */
  #arrange() {
    const { marks, seconds } = this.state;
    const width = this.#row.clientWidth;
    const places = marks.map(({ time }) => (Math.min(time, seconds) / seconds) * width);
    const labelled = lanesFor(places, LABELLED.side);
    const crowded = labelled.some((lane) => lane >= LABELLED.lanes);
    const { side, lanes: most } = crowded ? DOTS : LABELLED;
    const lanes = (crowded ? lanesFor(places, side) : labelled).map((lane) => lane % most);
    this.#row.classList.toggle("crowded", crowded);
    lanes.forEach((lane, index) => (this.#row.children[index].style.bottom = `${lane * side}px`));
  }

  #button({ time, label }, index) {
    const late = time >= this.state.scene[1];
    const name = `${label} at ${time.toFixed(2)} s${late ? ", past the end" : ""}`;
    const shown = label.length > 2 ? String(index + 1) : label;
    const button = element("button", { ariaLabel: name, title: name, className: late ? "late" : "" }, shown);
    const place = (moment) => (button.style.left = `${(100 * Math.min(moment, this.state.seconds)) / this.state.seconds}%`);
    place(time);
    button.onfocus = () => this.#choose(index);
    button.onkeydown = (event) => {
      const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (way) this.#move(index, (this.#heading.get(index) ?? time) + way * NUDGE * (event.shiftKey ? 6 : 1));
      else if (event.key === "Delete" || event.key === "Backspace") this.#remove(index);
      else return;
      event.preventDefault();
    };
    button.onpointerdown = (down) => {
      const { seconds } = this.state;
      const timeAt = (x) => Math.max(0, Math.min(time, seconds) + ((x - down.clientX) / this.#row.clientWidth) * seconds);
      this.#choose(index);
      drag(button, down, ({ clientX }) => place(timeAt(clientX)), ({ type, clientX }) => {
        if (type === "pointerup" && Math.abs(clientX - down.clientX) > 2) this.#move(index, timeAt(clientX));
        else place(time);
      });
    };
    return button;
  }

  async #move(index, to) {
    const time = clamp(to, this.state.scene[0], this.state.scene[1] - NUDGE);
    this.#heading.set(index, time);
    await this.link.ask({ do: "move", index, time });
    if (this.#heading.get(index) === time) this.#heading.delete(index);
  }

  #remove(index) {
    this.link.ask({ do: "remove", index });
  }

  #choose(index) {
    this.#chosen = index;
    byId("remove").disabled = index === null;
    [...this.#row.children].forEach((button, each) => (button.ariaCurrent = each === index));
  }
}

/** For each place along a line, the lowest lane in which it is `side` clear of the others. */
function lanesFor(places, side) {
  const [lanes, ends] = [[], []];
  for (const index of [...places.keys()].sort((a, b) => places[a] - places[b])) {
    const free = ends.findIndex((end) => end <= places[index]);
    lanes[index] = free < 0 ? ends.length : free;
    ends[lanes[index]] = places[index] + side;
  }
  return lanes;
}
