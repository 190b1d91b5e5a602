import { byId, element, isNew, remembered, setChildren } from "./dom.js";
import { labelOf } from "./labels.js";
import { widgetFor } from "./widgets.js";

const LEADING = /^(Main|Shot \d+|Whole story)$/;
const RARE = /^(Layout|File|.* style)$/;

/** The settings, made from the options' JSON Schema. A few lead, and the rest are folded. */
export class Controls {
  #rows = new Map();
  #groups = new Map();
  #advanced = fold("Advanced");

  constructor(link, catalogue, withControls) {
    Object.assign(this, { link, catalogue, withControls });
  }

  update(state) {
    const groups = Object.entries(state.groups).map(([title, keys]) => {
      const group = remembered(this.#groups, title.replace(/\d+$/, ""), () => fold(title));
      group.firstChild.firstChild.data = title;
      setChildren(group.lastChild, keys.map((key) => remembered(this.#rows, key, () => this.#row(key)).node));
      group.firstChild.lastChild.textContent = keys.flatMap((key) => summaryOf(key, state)).join(", ");
      return group;
    });
    const rare = groups.filter((group) => RARE.test(group.firstChild.firstChild.data));
    setChildren(this.#advanced.lastChild, rare);
    setChildren(byId("controls"), [...groups.filter((group) => !rare.includes(group)), this.#advanced]);
    for (const key of Object.keys(state.values)) this.#show(key, state);
  }

  reveal(key) {
    const { node, widget } = this.#rows.get(key);
    unfold(node);
    node.scrollIntoView({ block: "center" });
    widget.main.focus({ focusVisible: true });
    return widget.main;
  }

  #show(key, state) {
    const { node, widget, field, problem } = this.#rows.get(key);
    const message = state.problems.filter(([where]) => where === key).map(([, text]) => text).join("\n");
    if (message && problem.hidden) unfold(node);
    if (isNew(problem, message)) problem.replaceChildren(this.withControls(message));
    problem.hidden = !message;
    widget.main.ariaInvalid = Boolean(message);
    // A reply to an earlier position must not pull a slider back from under the pointer.
    if (!this.link.isPending(key)) widget.show(state.values[key] ?? field.default ?? null, state);
  }

  #row(key) {
    const { link, catalogue } = this;
    const field = key.split(".").reduce((table, name) => this.#plain(table.properties[name]), catalogue.schema);
    const label = labelOf(key);
    const widget = widgetFor({ key, field, label, link, catalogue, set: (value, gesture) => link.set(key, value, gesture) });
    const problem = element("p", { id: `problem-${key}`, className: "problem", hidden: true });
    widget.main.id = `set-${key}`;
    widget.main.setAttribute("aria-describedby", problem.id);
    const caption = element("label", { htmlFor: widget.main.matches("button") ? "" : widget.main.id, title: field.description ?? "" }, label);
    const node = element("div", { className: `control${widget.wide ? " wide" : ""}` }, caption, element("div", {}, ...widget.nodes), problem);
    if (key in catalogue.endings) node.dataset.upload = key;
    return { node, widget, field, problem };
  }

  /** A field without its references and its "or null". */
  #plain(field) {
    const inner = field.$ref ? this.catalogue.schema.$defs[field.$ref.split("/").at(-1)] : field.anyOf?.[0];
    return { ...inner, ...field };
  }
}

function fold(title) {
  return element("details", { open: LEADING.test(title) }, element("summary", { hidden: title === "Main" }, title, element("span")), element("div"));
}

function unfold(node) {
  for (let group = node.closest("details"); group; group = group.parentNode?.closest("details")) group.open = true;
}

/** What a folded group says of a key: nothing if it is not set, a short value itself, or else its label. */
function summaryOf(key, { values, files }) {
  const value = files[key]?.length ? true : values[key];
  if (value === null || value === "") return [];
  return [value].flat().every((each) => /^[a-z][a-z\d-]+$/.test(each) && typeof each === "string") ? value : labelOf(key).toLowerCase();
}
