// node satori.mjs PACKAGES CARDS.json OUT: a PNG for each card, by satori and resvg-js.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { setImmediate } from "node:timers/promises";

const [packages, input, out] = process.argv.slice(2);
const require = createRequire(resolve(packages, "_"));
const { default: satori } = require("satori");
const { Resvg } = require("@resvg/resvg-js");

const { width, height, logo, fonts: files, cards } = JSON.parse(readFileSync(input));
// satori keeps parsed fonts for as long as it is given the same array.
const fonts = Object.entries(files).map(([weight, file]) => ({ name: "Nunito", weight: +weight, data: readFileSync(file) }));
const src = `data:image/svg+xml;base64,${readFileSync(logo, "base64")}`;
const div = (style, children) => ({ type: "div", props: { style, children } });
const page = { display: "flex", flexDirection: "column", alignItems: "center", width, height, background: "#fafafa" };

for (const { id, headline, caption } of cards) {
  const card = div(page, [
    { type: "img", props: { src, width: 546, height: 91, style: { marginTop: 91 } } },
    div({ marginTop: 172, fontSize: 88, fontWeight: 800, color: "#23265c" }, headline),
    div({ marginTop: 6, fontSize: 40, fontWeight: 500, color: "#4e507c" }, caption),
  ]);
  const svg = await satori(card, { width, height, fonts });
  // The words are outlines by now, and looking for the system's fonts would cost more than all else.
  writeFileSync(`${out}/${id}.png`, new Resvg(svg, { font: { loadSystemFonts: false } }).render().asPng());
  // resvg frees a picture only between turns of the event loop.
  await setImmediate();
}
