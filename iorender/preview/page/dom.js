export const byId = (id) => document.getElementById(id);

/** Children that are strings become text, never markup. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** Make `nodes` the children, leaving alone those already in place, so that one with the focus keeps it. */
export function setChildren(parent, nodes) {
  for (const child of [...parent.children]) if (!nodes.includes(child)) child.remove();
  nodes.forEach((node, index) => parent.children[index] === node || parent.insertBefore(node, parent.children[index] ?? null));
}

/** The map's value for a key, made on first use. */
export function remembered(map, key, make) {
  if (!map.has(key)) map.set(key, make());
  return map.get(key);
}

/** Show text in a node that is hidden without any. */
export function showText(node, text) {
  Object.assign(node, { textContent: text ?? "", hidden: !text });
}

const shownIn = new WeakMap();

/** Whether a node has yet to show this, as it is taken to do from now on. */
export function isNew(node, content) {
  const [before, now] = [shownIn.get(node), JSON.stringify(content)];
  shownIn.set(node, now);
  return before !== now;
}

/** Give a select these rows of value, label and whether it is disabled. An open one is not disturbed unless they differ. */
export function setOptions(select, rows) {
  if (isNew(select, rows)) select.replaceChildren(...rows.map(([value, label, disabled]) => element("option", { value, disabled }, label)));
}

/** Follow a pointer that has gone down on a node, until it lifts or is lost. */
export function drag(node, down, move, end) {
  node.setPointerCapture(down.pointerId);
  node.onpointermove = move;
  node.onpointerup = node.onpointercancel = (up) => {
    node.onpointermove = node.onpointerup = node.onpointercancel = null;
    end(up);
  };
}

export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
export const prefersStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
