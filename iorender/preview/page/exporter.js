import { byId, element } from "./dom.js";

/** The equivalent command line, and the file that it would write. */
export class Exporter {
  constructor(complain) {
    this.complain = complain;
    byId("format").onchange = () => this.update(this.state);
    byId("copy").onclick = () => navigator.clipboard.writeText(byId("command").textContent);
    byId("export").onclick = () => this.#export();
  }

  update(state) {
    const select = byId("format");
    const formats = Object.keys(state.commands);
    const chosen = formats.includes(select.value) ? select.value : formats[0];
    if (state.revision !== this.state?.revision) {
      byId("download").hidden = true;
      select.replaceChildren(...formats.map((value) => element("option", { value }, value === "zip" ? "PNG frames" : value)));
    }
    this.state = state;
    select.value = chosen;
    byId("command").textContent = state.commands[chosen];
  }

  async #export() {
    const [button, link, format] = [byId("export"), byId("download"), byId("format").value];
    if (button.ariaBusy) return;
    Object.assign(button, { ariaBusy: "true", textContent: "Rendering…" });
    try {
      const response = await fetch(`export/${format}`, { method: "POST" });
      if (!response.ok) return this.complain(await response.text());
      const file = await response.blob();
      const download = `${this.state.name}.${format}`;
      URL.revokeObjectURL(link.href);
      const textContent = `${download}, ${file.size.toLocaleString("en")} bytes`;
      Object.assign(link, { href: URL.createObjectURL(file), download, textContent, hidden: false });
      link.click();
    } finally {
      Object.assign(button, { ariaBusy: null, textContent: "Export" });
    }
  }
}
