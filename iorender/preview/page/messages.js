import { byId, element, showText } from "./dom.js";

const SAID_MILLISECONDS = 5000;
const RETRY_MILLISECONDS = 1000;
let fading;

/** A brief message over the picture. A refusal stays until it is dismissed or the settings change. */
export function toast(text, isRefusal = false) {
  clearTimeout(fading);
  byId("said").textContent = text ?? "";
  Object.assign(byId("toast"), { hidden: !text, className: isRefusal ? "wrong" : "" });
  if (text && !isRefusal) fading = setTimeout(toast, SAID_MILLISECONDS);
}

/** The mistakes and notices under the picture. */
export class Messages {
  #revision;

  constructor(reveal) {
    this.reveal = reveal;
    byId("dismiss").onclick = () => toast();
  }

  tell({ said, refused }) {
    if (said || refused) toast(refused ?? said, Boolean(refused));
  }

  update({ revision, error, problems, values, notices }) {
    if (revision !== this.#revision && byId("toast").className) toast();
    this.#revision = revision;
    const lines = problems.map(([key, message]) => {
      const where = key in values ? element("button", { onclick: () => this.reveal(key) }, key) : element("b", {}, key);
      return element("p", {}, where, " ", message);
    });
    byId("error").replaceChildren(...(lines.length ? lines : [element("pre", {}, error ?? "")]));
    byId("error").hidden = !error;
    byId("notices").replaceChildren(...notices.map((notice) => element("li", {}, notice)));
  }
}

/** With its server gone, the page says so and takes no more input. */
export async function showStopped(state) {
  for (const part of [document.querySelector("main"), byId("history")]) part.inert = true;
  const work = state?.changed ? " If it was stopped with Ctrl-C, its terminal names the file that holds your unsaved work." : "";
  showText(byId("stopped"), `The preview has stopped. Run it again, and open its new address.${work}`);
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    const response = await fetch("icon.svg").catch(() => null);
    // Only the socket was lost, as when a laptop sleeps.
    if (response?.ok) return location.reload();
    // Each run has its own token, so a new one on this port refuses ours.
    if (response) return showText(byId("stopped"), `The preview has restarted, and this page is out of date. Open the new address that it printed.${work}`);
  }
}
