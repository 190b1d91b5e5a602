import { byId, element, isNew, showText } from "./dom.js";
import { labelOf } from "./labels.js";

const SAID_MILLISECONDS = 5000;
const RETRY_MILLISECONDS = 1000;
// A --set, a flag with any value, or a key that is told off.
const FLAG = /--set (?<set>\S+=\S+)|(?<=^|\s)--(?<flag>[a-z-]+)(?: [A-Z]{4}\b| (?<value>original|none|transparent|"[^"]+"|(?<=-for |-mode )[\w-]+))?|^(?<key>\w+)(?= has no effect)/g;
let fading;
let awaited = 0;

/** A brief message over the picture. A refusal stays until it is dismissed or the settings change. */
export function toast(text, isRefusal = false) {
  clearTimeout(fading);
  byId("said").replaceChildren(text ?? "");
  Object.assign(byId("toast"), { hidden: !text, className: isRefusal ? "wrong" : "" });
  if (text && !isRefusal) fading = setTimeout(toast, SAID_MILLISECONDS);
}

/** Show that the server is at work until a promise settles. The style sheet waits a moment before it does. */
export function whileBusy(promise) {
  const count = (change) => (byId("stage").ariaBusy = (awaited += change) > 0);
  count(1);
  return promise.finally(() => count(-1));
}

/** The mistakes and notes at the foot of the picture, and the offer of unsaved work. */
export class Messages {
  constructor(link, reveal, selectShot) {
    Object.assign(this, { reveal, selectShot });
    byId("dismiss").onclick = () => toast();
    byId("restore").onclick = () => link.ask({ do: "restore" });
    byId("ignore").onclick = () => link.ask({ do: "dismiss" });
  }

  tell({ said, refused }) {
    if (said || refused) toast(refused ? this.withControls(refused) : said, Boolean(refused));
  }

  update(state) {
    const { revision, error, problems, notices, recovery } = state;
    if (revision !== this.state?.revision && byId("toast").className) toast();
    this.state = state;
    if (isNew(byId("error"), [error, problems])) {
      const lines = problems.map(([key, text]) => element("p", {}, this.#where(key), " ", this.withControls(text)));
      byId("error").replaceChildren(...(lines.length ? lines : [element("pre", {}, this.withControls(error ?? ""))]));
    }
    byId("error").hidden = !error;
    this.list("notices", notices);
    byId("recovery").hidden = !recovery;
    byId("kept").textContent = `Unsaved work from last time is in ${recovery}.`;
  }

  /** Fill one list of notes. Those about a file leave out what is said of the picture already. */
  list(id, notes) {
    const fresh = notes.filter((note) => id === "notices" || !this.state.notices.includes(note));
    if (!isNew(byId(id), fresh)) return;
    byId(id).replaceChildren(...fresh.map((note) => element("li", {}, this.withControls(note))));
    byId("notes").classList.toggle("long", byId("notes").scrollHeight > byId("notes").parentNode.clientHeight + 2);
  }

  /** A message of the command line's, with a link to a control in place of each flag. */
  withControls(text) {
    const [line, { values }] = [element("span"), this.state];
    let done = 0;
    for (const { 0: whole, index, groups } of text.matchAll(FLAG)) {
      const key = (groups.flag ?? groups.key)?.replaceAll("-", "_");
      if (key && !(key in values)) continue;
      line.append(text.slice(done, index), key ? this.#link(key, groups.value) : `${groups.set.replace("=", " = ")} in the preset`);
      done = index + whole.length;
    }
    line.append(text.slice(done));
    return line;
  }

  #where(key) {
    const [, number, own] = key.match(/^shots\[(\d+)\]\.(.+)/) ?? [];
    if (!number || number > this.state.shots.length) return key in this.state.values ? this.#link(key) : element("b", {}, key);
    return element("button", { className: "link", onclick: () => this.selectShot(number - 1) }, `Shot ${number}, ${labelOf(own).toLowerCase()}`);
  }

  #link(key, value) {
    return element("button", { className: "link", onclick: () => this.reveal(key) }, labelOf(key), value ? `: ${value}` : "");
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
