import { element, setOptions } from "./dom.js";
import { showTyped, swatch, typed } from "./inputs.js";

// A gradient needs a row to itself.
const LONGEST_BESIDE = 12;

/** A list to choose from, in which null is called `unset`. */
export function choice(choices, unset, set) {
  const main = element("select");
  main.onchange = () => set(choices.find((each) => String(each ?? "") === main.value) ?? null);
  const show = (value) => {
    const chosen = String(value ?? "");
    // A preset may chain several modes, which is none of the choices.
    const names = new Set([...choices.map((each) => String(each ?? "")), chosen]);
    setOptions(main, [...names].map((name) => [name, name || unset]));
    main.value = chosen;
  };
  return { main, nodes: [main], show };
}

/** A colour, typed or picked. */
export function colour({ label, set }) {
  const main = typed({}, set);
  const picker = swatch(`Pick the ${label.toLowerCase()}`, (picked, gesture) => set((main.value = picked), gesture));
  const show = (value) => {
    showTyped(main, value);
    main.classList.toggle("long", main.value.length > LONGEST_BESIDE);
    picker.show(value);
  };
  return { main, nodes: [main, picker], show };
}
