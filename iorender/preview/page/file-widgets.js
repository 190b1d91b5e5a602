import { element, isNew } from "./dom.js";
import { choice, colour } from "./simple-widgets.js";
import { chooseFiles } from "./uploads.js";

/** The files in use for a key, each with a button to remove it, and a button to choose another. */
function files({ key, label, link, catalogue }, text) {
  const onclick = () => chooseFiles(key, catalogue.endings[key], catalogue.lists.includes(key));
  const main = element("button", { ariaLabel: `Choose a file for the ${label.toLowerCase()}`, onclick }, text);
  const list = element("ul", { className: "files" });
  const item = (name, index) => {
    const remove = element("button", { className: "plain", ariaLabel: `Remove ${name}`, title: "Remove" }, "×");
    remove.onclick = () => link.ask({ do: "detach", key, index });
    return element("li", {}, element("span", { title: name }, name), remove);
  };
  const show = (_, { files: { [key]: own }, fromBrand: { [key]: brands } }) => {
    if (!isNew(list, [own, brands])) return;
    list.replaceChildren(...(brands ? [element("li", {}, element("span", {}, `${brands}, from the brand`))] : own.map(item)));
  };
  return { main, list, show };
}

export function picture(control) {
  const { main, list, show } = files(control, "Choose…");
  return { main, nodes: [main, element("span", { className: "invitation" }, "or drop a file"), list], show };
}

/** A picture, or no artwork at all. */
export function logo(control) {
  const file = picture(control);
  const isNone = () => none.ariaPressed === "true";
  const none = element("button", { ariaLabel: "No logo", onclick: () => control.set(isNone() ? null : "none") }, "None");
  const show = (value, state) => {
    file.show(value, state);
    none.ariaPressed = String(value).toLowerCase() === "none";
  };
  return { main: file.main, nodes: [file.main, none, file.nodes.at(-1)], show };
}

/** A stack of uploaded fonts and installed families. */
export function fonts(control) {
  const { key, link, catalogue } = control;
  const { main, list, show } = files(control, "File…");
  const options = ["", ...catalogue.families].map((value) => element("option", { value }, value || "Add a family"));
  const families = element("select", { ariaLabel: "Add a font family" }, ...options);
  families.onchange = () => {
    link.ask({ do: "family", key, value: families.value });
    families.value = "";
  };
  return { main, nodes: [families, main, list], show };
}

export const background = (control) => orPicture(colour(control), control);
export const particles = (control) => orPicture(choice([null, ...control.catalogue.particles], "none", control.set), control);

/** A widget whose value may be an uploaded picture instead. */
function orPicture(widget, control) {
  const file = files(control, "File…");
  const show = (value, state) => {
    widget.show(value, state);
    file.show(value, state);
  };
  return { main: widget.main, nodes: [...widget.nodes, file.main, file.list], show };
}
