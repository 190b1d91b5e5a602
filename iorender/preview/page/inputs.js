import { element, isNew } from "./dom.js";
import { newGesture } from "./link.js";

/** Send what is still being typed. */
export function commitTyping() {
  if (document.activeElement?.dataset.typing) document.activeElement.dispatchEvent(new Event("change"));
}

/** A field that sends its text on Enter, or when it is left. */
export function typed(properties, send) {
  const input = element("input", { type: "text", placeholder: "auto", spellcheck: false, autocomplete: "off", ...properties });
  input.oninput = () => (input.dataset.typing = "yes");
  input.onblur = () => delete input.dataset.typing;
  input.onchange = () => {
    if (!input.dataset.typing) return;
    delete input.dataset.typing;
    send(input.value.trim() ? input.value : null);
  };
  return input;
}

/** What is being typed is left alone. */
export function showTyped(input, value) {
  const text = [value ?? []].flat().join(", ");
  if (!input.dataset.typing && input.value !== text) input.value = text;
}

/** An input that sends as it moves. `send` is given the name of the gesture, which lasts until it is let go. */
export function continuous(tag, properties, send) {
  let gesture = null;
  const oninput = () => send((gesture ??= newGesture()));
  return element(tag, { ...properties, oninput, onchange: () => (gesture = null) });
}

/** A number if it is one. Anything else is sent as typed, for the renderer to read or to explain. */
export function numberIn(text) {
  return text !== null && Math.abs(Number(text)) <= Number.MAX_SAFE_INTEGER ? Number(text) : text;
}

const mixer = new OffscreenCanvas(1, 1).getContext("2d");

/** A colour picker, with a way to show any CSS colour in it. A colour that is picked keeps the old one's opacity. */
export function swatch(label, send) {
  let opacity = "";
  const picker = continuous("input", { type: "color", ariaLabel: label, title: label }, (gesture) => send(picker.value + opacity, gesture));
  picker.show = (colour) => {
    if (!isNew(picker, colour)) return;
    mixer.fillStyle = "transparent";
    mixer.fillStyle = colour ?? "transparent";
    // A canvas spells a colour as #rrggbb, or as rgba() if it is not opaque.
    const [red, green, blue, alpha] = mixer.fillStyle.startsWith("rgba") ? mixer.fillStyle.match(/[\d.]+/g).map(Number) : [];
    const solid = mixer.fillStyle.startsWith("#");
    opacity = alpha ? hex(alpha * 255) : "";
    picker.classList.toggle("unset", !solid && !alpha);
    picker.value = solid ? mixer.fillStyle : alpha ? `#${[red, green, blue].map(hex).join("")}` : "#808080";
  };
  picker.show(null);
  return picker;
}

const hex = (level) => Math.round(level).toString(16).padStart(2, "0");
