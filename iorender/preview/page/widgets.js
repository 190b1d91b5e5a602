import { element, isNew, setOptions } from "./dom.js";
import { background, fonts, logo, particles, picture } from "./file-widgets.js";
import { continuous, numberIn, showTyped, swatch, typed } from "./inputs.js";
import { colour, choice } from "./simple-widgets.js";

// Sliders are finest at their low end, where the useful springs and lengths are.
const SLIDER_CURVE = 3;
const LONGEST_SLIDER = 1100;
const SHORTEST_PROSE = 1000;
const BY_KEY = { for: targets, size, colors: colours, background, particles, style, logo, number: words };

/** A widget is its `nodes`, the `main` one that its label names, and a way to `show` a value. */
export function widgetFor(control) {
  const { key, field, catalogue, set } = control;
  if (key in BY_KEY) return BY_KEY[key](control);
  if (key in catalogue.endings) return catalogue.fonts.includes(key) ? fonts(control) : picture(control);
  if (field.enum) return choice(field.default === null ? [null, ...field.enum] : field.enum, /\.|^(theme|reveal|transition)$/.test(key) ? "auto" : "none", set);
  if (field.type === "boolean") return toggle(control);
  if (/\.(offset|resize)$/.test(key)) return numbers(control);
  if (field.prefixItems?.length === 2) return pair(control);
  if (field.type === "number" || field.type === "integer") return number(control);
  if (field.items?.type === "number") return numbers(control);
  if (field.maxLength >= SHORTEST_PROSE) return words(control);
  return /(color|fill|outline|matte|ink|paper)$/.test(key) ? colour(control) : text(control);
}

function style({ catalogue, set }) {
  return choice(catalogue.styles, "none", set);
}

function toggle({ set }) {
  const main = element("input", { type: "checkbox", role: "switch", onchange: () => set(main.checked) });
  return { main, nodes: [main], show: (value) => (main.checked = value) };
}

function text({ set }) {
  const main = typed({}, set);
  return { main, nodes: [main], show: (value) => showTyped(main, value) };
}

function words({ set }) {
  const main = continuous("textarea", { rows: 1, placeholder: "none" }, (gesture) => set(main.value.trim() ? main.value : null, gesture));
  return { main, nodes: [main], show: (value) => main.value !== (value ?? "") && (main.value = value ?? "") };
}

function numbers({ field, set }) {
  const send = (list) => set(list && list.split(/[\s,;]+/).filter(Boolean).map(numberIn));
  const main = typed({ title: field.description }, send);
  return { main, nodes: [main], show: (value) => showTyped(main, value) };
}

function size({ set }) {
  const main = typed({}, set);
  const sizes = element("select", { ariaLabel: "The target's sizes", onchange: () => set(sizes.value) });
  const show = (value, state) => {
    const taken = state.target?.sizes ?? [];
    showTyped(main, value);
    setOptions(sizes, [...taken.map((each) => [each, each]), ["all", "Every size"]]);
    Object.assign(sizes, { value, hidden: taken.length < 2 });
  };
  return { main, nodes: [main, sizes], show };
}

function targets({ set }) {
  const main = element("div", { className: "chips", role: "group", ariaLabel: "Targets", tabIndex: -1 });
  let [known, chosen] = [[], []];
  // google-ads stands for google-ads-all and google-ads-728x90 too. A name that is wrong has a chip of its own.
  const chipOf = (name) => [name, name.replace(/-(all|\d+x\d+)$/, "")].find((each) => known.includes(each)) ?? name;
  const chip = (name) => {
    const onclick = () => {
      const others = chosen.filter((each) => chipOf(each) !== name);
      chosen = others.length < chosen.length ? others : [...chosen, name];
      set(chosen.length ? chosen : null);
    };
    return element("button", { value: name, onclick }, name);
  };
  const show = (_, state) => {
    [known, chosen] = [state.targets, state.for];
    const names = [...new Set([...known, ...chosen.map(chipOf)])];
    if (isNew(main, names)) main.replaceChildren(...names.map(chip));
    for (const button of main.children) button.ariaPressed = chosen.map(chipOf).includes(button.value);
  };
  return { main, nodes: [main], show, wide: true };
}

function colours({ set }) {
  const main = typed({}, set);
  const pickers = element("span", { className: "swatches" });
  let shown = [];
  const show = (value, state) => {
    showTyped(main, value);
    shown = Array.isArray(value) ? value.map(String) : value ? String(value).split(/[,;](?![^()]*\))/) : state.colours;
    if (pickers.children.length !== shown.length) {
      // The other colours stay as they are spelt.
      const picked = (index) => (colour, gesture) => set((shown = shown.with(index, colour).map((each) => each.trim())), gesture);
      pickers.replaceChildren(...shown.map((_, index) => swatch(`Pick colour ${index + 1}`, picked(index))));
    }
    shown.forEach((each, index) => pickers.children[index].show(each));
  };
  return { main, nodes: [main, pickers], show };
}

function number({ field, label, set }) {
  const [low, high, whole] = [field.minimum ?? 0.1, field.maximum, field.type === "integer"];
  // Not type=number, which hides what was typed if it is no number.
  const main = typed({ inputMode: "decimal" }, (value) => set(numberIn(value)));
  if (!(high <= LONGEST_SLIDER)) return { main, nodes: [main], show: (value) => showTyped(main, value) };
  const curve = high <= 100 * Math.max(low, 0.03) ? 1 : SLIDER_CURVE;
  const valueNow = () => Number((low + (high - low) * slider.value ** curve).toFixed(whole ? 0 : high > 10 ? 1 : 2));
  const properties = { type: "range", min: 0, max: 1, step: 0.005, ariaLabel: `${label} slider` };
  const slider = continuous("input", properties, (gesture) => set((main.value = valueNow()), gesture));
  const show = (value) => {
    showTyped(main, value);
    if (value !== valueNow()) slider.value = (Math.max(0, (Number(value) || low) - low) / (high - low)) ** (1 / curve);
    slider.ariaValueText = value ?? "auto";
  };
  return { main, nodes: [element("div", { className: "slider" }, slider, main)], show };
}

function pair({ field, label, set }) {
  const send = (_, gesture) => set(ends.every((end) => end.main.value) ? ends.map((end) => numberIn(end.main.value)) : null, gesture);
  const ends = ["first", "second"].map((which, index) => number({ field: field.prefixItems[index], label: `${label} ${which}`, set: send }));
  ends[1].main.ariaLabel = `${label} second`;
  const show = (value) => {
    // Half a pair cannot be sent, so it is kept until the other half is typed.
    if (value || ends.every((end) => end.main.value)) ends.forEach((end, index) => end.show(value?.[index] ?? null));
  };
  return { main: ends[0].main, nodes: ends.flatMap((end) => end.nodes), show };
}
