import { element } from "./dom.js";
import { toast } from "./messages.js";

/** Send files for a key, in turn. */
export async function upload(key, files) {
  for (const file of files) {
    const response = await fetch(`upload/${key}?name=${encodeURIComponent(file.name)}`, { method: "POST", body: file }).catch(() => null);
    if (!response?.ok) toast(response ? await response.text() : `${file.name} could not be read`, true);
  }
}

/** Open the system's file chooser. */
export function chooseFiles(key, endings, multiple) {
  const input = element("input", { type: "file", accept: endings.join(), multiple });
  input.onchange = () => upload(key, [...input.files]);
  input.click();
}

/** A file dropped on a control is for that control. Anywhere else, it is the font or the logo. */
export function listenForDrops({ endings, lists }) {
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      const control = event.target.closest?.("[data-upload]");
      document.querySelector(".dropping")?.classList.remove("dropping");
      if (type === "dragover") (control ?? document.body).classList.add("dropping");
      const files = [...event.dataTransfer.files];
      if (type !== "drop" || !files.length) return;
      const isFont = endings.font.some((ending) => files[0].name.toLowerCase().endsWith(ending));
      const key = control?.dataset.upload ?? (isFont ? "font" : "logo");
      upload(key, lists.includes(key) ? files : files.slice(0, 1));
    });
  }
}
