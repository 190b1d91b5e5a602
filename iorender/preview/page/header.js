import { byId } from "./dom.js";
import { commitTyping } from "./inputs.js";

/** The preset's name, whether it is saved, and the buttons that go back and forth through its changes. */
export class Header {
  constructor(link) {
    this.link = link;
    for (const action of ["undo", "redo", "revert", "save"]) byId(action).onclick = () => this.ask(action);
    // The server holds the work, so a reload loses only what has not reached it.
    addEventListener("beforeunload", commitTyping);
  }

  ask(action) {
    commitTyping();
    this.link.ask({ do: action });
  }

  update({ name, source, unsaved, can }) {
    document.title = `${unsaved ? "• " : ""}${name} · iorender`;
    Object.assign(byId("source"), { textContent: source, title: source });
    Object.assign(byId("status"), { textContent: unsaved ? "Not saved" : "Saved", className: unsaved ? "unsaved" : "" });
    for (const [action, possible] of Object.entries(can)) byId(action).disabled = !possible;
  }
}
