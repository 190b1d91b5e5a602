import { byId, element } from "./dom.js";
import { labelOf } from "./labels.js";
import { toast, whileBusy } from "./messages.js";

/** Send files for a key, in turn. */
export async function upload(key, files) {
  let refused = false;
  for (const file of files) {
    const sending = fetch(`upload/${key}?name=${encodeURIComponent(file.name)}`, { method: "POST", body: file });
    const response = await whileBusy(sending).catch(() => null);
    if (!response?.ok) toast((refused = response ? await response.text() : `${file.name} could not be read`), true);
  }
  if (files.length && !refused) toast(`${labelOf(key)}: ${files.map(({ name }) => name).join(", ")}`);
}

/** Open the system's file chooser. */
export function chooseFiles(key, endings, multiple) {
  const input = element("input", { type: "file", accept: endings.join(), multiple });
  input.onchange = () => upload(key, [...input.files]);
  input.click();
}

/** A file is for the control or the zone that it is dropped on. Anywhere else, its kind says what it is for. */
export function listenForDrops({ endings, lists }) {
  const keyFor = ([{ name }, ...more], place) => {
    const kind = ["font", "music"].find((key) => endings[key].some((ending) => name.toLowerCase().endsWith(ending)));
    const isControl = place && place.parentNode !== byId("zones");
    return (isControl ? null : kind) ?? place?.dataset.upload ?? (more.length ? "partner" : "logo");
  };
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      const [place, files] = [event.target.closest?.("[data-upload]"), [...event.dataTransfer.files]];
      document.querySelector(".dropping")?.classList.remove("dropping");
      if (type === "dragover") place?.classList.add("dropping");
      byId("zones").hidden = type === "drop" || (type === "dragleave" && !event.relatedTarget);
      if (type !== "drop" || !files.length) return;
      const key = keyFor(files, place);
      upload(key, lists.includes(key) ? files : files.slice(0, 1));
    });
  }
}
