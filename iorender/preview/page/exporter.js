import { byId, setOptions } from "./dom.js";
import { commitTyping } from "./inputs.js";
import { fetchFile } from "./link.js";
import { toast } from "./messages.js";

const NAMES = { frames: "PNG frames (zip)", kit: "Kit (zip)", zip: "HTML5 ad (zip)" };

/** The equivalent command line, and the file that it would write. */
export class Exporter {
  #running = null;
  #toldAt;

  constructor(link, player, messages) {
    Object.assign(this, { link, player, messages });
    byId("format").onchange = ({ target }) => link.ask({ do: "look", format: target.value });
    byId("copy").onclick = () => navigator.clipboard.writeText(byId("command").textContent).then(() => toast("Copied the command"));
    byId("export").onclick = () => this.#export();
    byId("cancel").onclick = () => this.#running?.abort();
    byId("forget").onclick = () => (byId("refusal").hidden = true);
    player.addEventListener("jump", () => this.#followPlayhead());
  }

  update({ export: shown }) {
    if (shown.stamp !== this.shown?.stamp) {
      this.#forgetResult();
      const row = ([name, obstacle]) => [name, (NAMES[name] ?? `.${name}`) + (obstacle ? ` (${obstacle})` : ""), Boolean(obstacle)];
      setOptions(byId("format"), Object.entries(shown.formats).map(row));
      byId("format").value = shown.format;
      byId("command").textContent = shown.command;
    }
    this.shown = shown;
    this.#followPlayhead();
  }

  advance({ file, share }) {
    byId("progress").value = share;
    byId("step").textContent = file;
  }

  /** A still is of the moment at which the picture is paused. */
  #followPlayhead() {
    if (!this.shown?.still || this.#toldAt === this.player.pausedAt) return;
    this.link.pausedAt((this.#toldAt = this.player.pausedAt));
  }

  async #export() {
    const { signal } = (this.#running = new AbortController());
    this.#showRunning(true);
    try {
      commitTyping();
      await this.link.settled();
      const { format, stamp, name } = this.shown;
      const { file, figures } = await fetchFile(`export/${format}?stamp=${stamp}`, signal);
      const anchor = byId("download");
      URL.revokeObjectURL(anchor.href);
      const textContent = `${name}, ${file.size.toLocaleString("en")} bytes`;
      Object.assign(anchor, { href: URL.createObjectURL(file), download: name, textContent }).click();
      // The link and the notes are only ever of what the page shows.
      if (stamp !== this.shown.stamp) return this.#explain(`${name} was exported without your latest changes.`, "stale");
      byId("result").hidden = false;
      this.messages.list("footnotes", figures.notices.map((notice) => notice.replace(`${name}: `, "")));
    } catch (error) {
      if (signal.aborted) toast("Export cancelled. Nothing was downloaded.");
      else this.#explain(error.message, "");
    } finally {
      this.#showRunning(false);
    }
  }

  #explain(text, className) {
    byId("reason").replaceChildren(this.messages.withControls(text));
    Object.assign(byId("refusal"), { hidden: false, className });
  }

  #forgetResult() {
    byId("result").hidden = true;
    // Word of an outdated file stays while the user goes on typing.
    if (this.#running || !byId("refusal").className) byId("refusal").hidden = true;
    this.messages.list("footnotes", []);
  }

  #showRunning(running) {
    const hadFocus = byId("output").contains(document.activeElement);
    byId("working").hidden = !running;
    if (hadFocus) byId(running ? "cancel" : "export").focus();
    if (!running) return (this.#running = null);
    this.#forgetResult();
    byId("progress").removeAttribute("value");
    byId("step").textContent = "Starting…";
  }
}
