import { byId, element, setOptions, showText } from "./dom.js";
import { fetchFile } from "./link.js";

const QUIET_MILLISECONDS = 600;
const VIDEOS = { mp4: "video/mp4", webm: "video/webm", mov: "video/quicktime" };
const IMAGES = { gif: "image/gif", png: "image/png", apng: "image/png", webp: "image/webp", svg: "image/svg+xml" };
// A larger file starts out fitted to its pane. At true size, wider ones go one above the other.
const PANE = { width: 360, height: 128 };
const LARGEST_EMOJI = 128;

/** The target's real file, on a light page and a dark one, with its bytes against the limit. */
export class Proof {
  #stamp;
  #shape;
  #address;
  #drawing = new AbortController();

  constructor(link, messages) {
    this.messages = messages;
    byId("viewed").onchange = ({ target }) => link.ask({ do: "look", target: target.value });
    byId("actual").onclick = () => this.#showActual(byId("actual").ariaPressed !== "true");
  }

  update({ target, kit: names, export: { stamp }, error, size: [width, height] }) {
    const section = byId("proof");
    section.hidden = !target;
    if (stamp === this.#stamp) return;
    this.#stamp = stamp;
    this.#drawing.abort();
    this.messages.list("remarks", []);
    if (!target) return (this.#shape = null);
    setOptions(byId("viewed"), names.map((name) => [name, name]));
    Object.assign(byId("viewed"), { value: target.name, disabled: names.length < 2 });
    const shape = `${target.name} ${width} ${height}`;
    if (shape !== this.#shape) {
      this.#shape = shape;
      for (const pane of byId("panes").children) pane.replaceChildren();
      section.classList.toggle("wide", width > PANE.width);
      byId("actual").hidden = width <= PANE.width && height <= PANE.height;
      this.#showActual(false);
    }
    this.#showWaiting(error ? "Mend the mistake to see the file" : "Making the real file…");
    section.ariaBusy = !error;
    const { signal } = (this.#drawing = new AbortController());
    if (!error) setTimeout(() => this.#draw(target, stamp, signal), QUIET_MILLISECONDS);
  }

  #showActual(actual) {
    byId("actual").ariaPressed = actual;
    byId("proof").classList.toggle("fitted", !actual && !byId("actual").hidden);
    byId("proof").classList.toggle("tall", actual);
  }

  #showWaiting(text) {
    byId("proof").classList.add("old");
    byId("figures").textContent = text;
    byId("budget").hidden = true;
    showText(byId("bytes"));
  }

  async #draw(target, stamp, signal) {
    try {
      this.#show(target, await fetchFile(`proof?stamp=${stamp}`, signal));
    } catch (error) {
      if (signal.aborted) return;
      this.#showWaiting("No file could be made");
      this.messages.list("remarks", [error.message]);
    }
    byId("proof").ariaBusy = false;
  }

  #show({ limit, chat }, { file, figures }) {
    const { format, width, height, seconds, fps, bytes, notices } = figures;
    const type = VIDEOS[format] ?? IMAGES[format];
    URL.revokeObjectURL(this.#address);
    const src = (this.#address = URL.createObjectURL(new Blob([file], { type })));
    const media = (className) =>
      format in VIDEOS
        ? element("video", { className, src, width, height, autoplay: true, loop: true, muted: true, playsInline: true })
        : element("img", { className, src, width, height, alt: "" });
    const contents = () => {
      if (!type) return [`A .${format} cannot be played here`];
      return [media("file"), ...(chat && width <= LARGEST_EMOJI ? [message(media)] : [])];
    };
    for (const pane of byId("panes").children) pane.replaceChildren(...contents());
    const length = seconds ? `${Number(seconds.toFixed(2))} s at ${fps} fps` : "still";
    byId("figures").textContent = `${format.toUpperCase()}, ${width} × ${height}, ${length}`;
    Object.assign(byId("budget"), { hidden: !limit, max: limit ?? 1, value: bytes });
    showText(byId("bytes"), `${bytes.toLocaleString("en")}${limit ? ` of ${limit.toLocaleString("en")}` : ""} bytes`);
    this.messages.list("remarks", notices.map((notice) => notice.split(`${figures.path}: `).at(-1)));
    byId("proof").classList.remove("old");
  }
}

/** An emoji as a chat shows it: in a line of words, and as a reaction. */
function message(media) {
  return element(
    "figcaption",
    {},
    element("b", {}, "You"),
    element("span", {}, "We’re live ", media("inline")),
    element("span", { className: "reaction" }, media("tiny"), "3"),
  );
}
