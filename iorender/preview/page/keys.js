const TYPED = "textarea, input[type=text], input[type=number]";
const PRESSED = "button, a, summary, input[type=checkbox], input[type=color]";
// These are worked with arrows, so they keep the focus, and leave Space to the player.
const HELD = "#marks *, #slots *, #cards *, #grips *";

/** The keyboard's shortcuts. */
export function listenForKeys({ header, player, taps }) {
  addEventListener("keydown", (event) => {
    const { target } = event;
    const key = event.key.toLowerCase();
    if (!player.state) return;
    if (event.ctrlKey || event.metaKey) {
      const action = { s: "save", z: event.shiftKey ? "redo" : "undo", y: "redo" }[key];
      // Half-typed text has the browser's own undo.
      if (!action || (action !== "save" && target.dataset.typing)) return;
      event.preventDefault();
      return header.ask(action);
    }
    if (target.matches(`select, ${TYPED}`) || event.altKey || event.repeat) return;
    if (key === " " && (!target.matches(PRESSED) || target.matches(HELD))) {
      event.preventDefault();
      player.toggle();
    } else taps.press(event);
  });

  // A clicked button lets go of the focus, or Space would press it again rather than pause.
  addEventListener("click", ({ detail, target }) => {
    const focused = document.activeElement;
    const wasClicked = detail > 0 || target.matches("input[type=checkbox]:not(:focus-visible)");
    if (wasClicked && focused.matches(PRESSED) && !focused.matches(`${HELD}, [type=color]`)) focused.blur();
  });
}
