import { byId, element } from "./dom.js";

const NUDGE = 1 / 60;

/** The taps and released balls above the scrubber, to be dragged, nudged or removed. */
export class Timeline {
  #row = byId("marks");
  #chosen = null;
  // Where marks are on their way to, so that quick nudges add up.
  #heading = new Map();

  constructor(link) {
    this.link = link;
    byId("remove").onclick = () => this.#remove(this.#chosen);
    byId("clear").onclick = () => link.ask({ do: "clear" });
  }

  update(state) {
    this.state = state;
    const hadFocus = this.#row.contains(document.activeElement);
    this.#row.classList.toggle("examples", state.examples);
    this.#row.replaceChildren(...state.marks.map((mark, index) => this.#button(mark, index)));
    byId("clear").disabled = !state.marks.length;
    this.#choose(this.#chosen === null || !state.marks.length ? null : Math.min(this.#chosen, state.marks.length - 1));
    if (hadFocus) (this.#row.children[this.#chosen] ?? byId("picture")).focus();
  }

  #button({ time, label }, index) {
    const button = element("button", { ariaLabel: `${label} at ${time.toFixed(2)} s` }, label);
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
    button.onpointerdown = ({ pointerId, clientX: start }) => {
      const timeAt = (x) => Math.max(0, time + ((x - start) / this.#row.clientWidth) * this.state.seconds);
      this.#choose(index);
      button.setPointerCapture(pointerId);
      button.onpointermove = ({ clientX }) => place(timeAt(clientX));
      button.onpointerup = ({ clientX }) => {
        button.onpointermove = button.onpointerup = null;
        if (Math.abs(clientX - start) > 2) this.#move(index, timeAt(clientX));
      };
    };
    return button;
  }

  async #move(index, to) {
    const time = Math.min(Math.max(0, to), this.state.seconds - NUDGE);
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
