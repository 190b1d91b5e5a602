import { byId, clamp, drag, element, remembered, setChildren } from "./dom.js";
import { newGesture } from "./link.js";

const HANDLES = ["n", "e", "s", "w", "nw", "ne", "se", "sw"];
// In percent of the canvas.
const SMALLEST = 3;
const SNAP = 0.8;
// In percent of a slot's usual size, as a preset allows.
const RESIZES = [5, 500];

/** The layout's slots as boxes over the picture, to be dragged and resized. Only the one in hand changes. */
export class Slots {
  #layer = byId("slots");
  #nodes = new Map();
  /** Each one's box, offset and resize. */
  #slots = {};
  #held = null;

  constructor(link) {
    this.link = link;
    byId("arrange").onclick = () => this.#show(this.#layer.hidden);
    byId("pieces").addEventListener("click", () => this.#show(false));
    byId("unarrange").onclick = () => {
      const gesture = newGesture();
      for (const key of Object.keys(this.#slots)) link.ask({ do: "place", key, gesture });
    };
  }

  update({ slots }) {
    const names = Object.keys((this.given = slots));
    byId("arrange").hidden = !names.length;
    if (!names.length) this.#show(false);
    setChildren(this.#layer, names.map((name) => remembered(this.#nodes, name, () => this.#node(name))));
    for (const name of names) {
      if (name !== this.#held && !this.link.isPending(name)) this.#place(name, slots[name]);
    }
  }

  #show(shown) {
    this.#layer.hidden = byId("arranging").hidden = !shown;
    byId("arrange").ariaPressed = shown;
  }

  #node(name) {
    // Artwork keeps its shape, so it has only corners.
    const handles = HANDLES.filter((side) => name !== "artwork" || side.length > 1).map((side) => element("i", { className: side }));
    const node = element("button", { ariaLabel: `The ${name}'s slot` }, element("span", {}, name), ...handles);
    node.onpointerdown = (down) => {
      if (down.button !== 0) return;
      const [slot, gesture] = [this.#slots[name], newGesture()];
      const sides = handles.includes(down.target) ? down.target.className : "";
      const { width, height } = this.#layer.getBoundingClientRect();
      const follow = ({ clientX, clientY }) => {
        const [across, downward] = [clientX - down.clientX, clientY - down.clientY];
        // A click alone changes nothing.
        if (this.#held !== name && Math.hypot(across, downward) < 3) return;
        this.#held = name;
        this.#set(name, slot, sides, dragged(slot.box, sides, (100 * across) / width, (100 * downward) / height, SNAP), gesture);
      };
      drag(node, down, follow, () => {
        this.#held = null;
        this.update({ slots: this.given });
      });
    };
    node.onkeydown = (event) => {
      const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
      const [slot, sides] = [this.#slots[name], event.altKey ? "se" : ""];
      if (way) this.#set(name, slot, sides, dragged(slot.box, sides, ...way.map((sign) => sign * (event.shiftKey ? 5 : 1)), 0));
      else if (event.key === "Delete" || event.key === "Backspace") this.link.ask({ do: "place", key: name });
      else return;
      event.preventDefault();
    };
    return node;
  }

  /** Take a slot from where it was to a new box. */
  #set(name, from, sides, box, gesture) {
    if (name === "artwork" && sides) box = inProportion(from.box, box, sides);
    const middle = (of, axis) => of[axis] + of[axis + 2] / 2;
    const offset = from.offset.map((shift, axis) => rounded(shift + middle(box, axis) - middle(from.box, axis)));
    const resize = from.resize.map((share, axis) => rounded(clamp((share * box[axis + 2]) / from.box[axis + 2], ...RESIZES)));
    this.#place(name, { box, offset, resize });
    this.link.ask({ do: "place", key: name, offset, resize, gesture });
  }

  #place(name, slot) {
    this.#slots[name] = slot;
    // Its handles stay on the picture, even if it runs off it.
    const [left, top, width, height] = slot.box;
    const gaps = [top, 100 - left - width, 100 - top - height, left];
    this.#nodes.get(name).style.inset = gaps.map((gap) => `${Math.max(0, gap)}%`).join(" ");
  }
}

const rounded = (percent) => Math.round(10 * percent) / 10;

/** The box with its old shape, scaled as the side that changed more was, from the corner that was not dragged. */
function inProportion([left, top, width, height], box, sides) {
  const [across, down] = [box[2] / width, box[3] / height];
  const scale = Math.abs(box[2] - width) > Math.abs(box[3] - height) ? across : down;
  const start = (edge, length, side) => (sides.includes(side) ? edge + length * (1 - scale) : edge);
  return [start(left, width, "w"), start(top, height, "n"), width * scale, height * scale];
}

/** A box with some of its sides moved, or with none named, the whole of it. It goes no further off the canvas. */
function dragged([left, top, width, height], sides, across, downward, snap) {
  const along = (start, length, shift, near, far) => {
    const [end, low, high] = [start + length, Math.min(0, start), Math.max(100, start + length)];
    if (!sides) {
      const snapped = [start, (100 - length) / 2].find((place) => Math.abs(start + shift - place) < snap);
      return [snapped ?? clamp(start + shift, low, high - length), length];
    }
    const least = Math.min(SMALLEST, length);
    const from = sides.includes(near) ? clamp(start + shift, low, end - least) : start;
    return [from, (sides.includes(far) ? clamp(end + shift, start + least, high) : end) - from];
  };
  const [[x, wide], [y, tall]] = [along(left, width, across, "w", "e"), along(top, height, downward, "n", "s")];
  return [x, y, wide, tall];
}
