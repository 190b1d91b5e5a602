// node gifski.mjs PACKAGE RAW OUT WIDTH HEIGHT FPS: raw RGB frames through gifski at its defaults.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [folder, raw, out, ...numbers] = process.argv.slice(2);
const [width, height, fps] = numbers.map(Number);
const { init, encode } = await import(pathToFileURL(`${folder}/dist/encode.js`));
await init(await WebAssembly.compile(readFileSync(`${folder}/pkg/gifski_wasm_bg.wasm`)));

const rgb = readFileSync(raw);
const frames = [];
for (let start = 0; start < rgb.length; start += width * height * 3) {
  const frame = new Uint8Array(width * height * 4).fill(255);
  for (let byte = 0; byte < width * height * 3; byte++) frame[byte + Math.floor(byte / 3)] = rgb[start + byte];
  frames.push(frame);
}
// Left to itself, gifski shrinks a large picture.
writeFileSync(out, await encode({ frames, width, height, fps, resizeWidth: width, resizeHeight: height }));
