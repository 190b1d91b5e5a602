import { byId } from "./dom.js";

const TAP_SECONDS = 0.45;
// How far the sound may stray from the picture, and how often that is looked at.
const DRIFT_SECONDS = 0.07;
const CHECK_MILLISECONDS = 200;
const QUIET_MILLISECONDS = 400;

/** Plays what a video would have, in step with the playhead. Without sound effects, a tap is still heard once. */
export class Sound {
  #context;
  #stamp;
  #loading;
  #track = null;
  #playing = null;

  constructor(link, player) {
    Object.assign(this, { link, player });
    byId("listen").onchange = ({ target }) => link.set("sound", target.checked || null);
    byId("mute").onclick = () => {
      byId("mute").ariaPressed = !this.#muted;
      this.#follow();
    };
    player.addEventListener("jump", () => this.#follow());
    setInterval(() => this.#follow(), CHECK_MILLISECONDS);
    // A browser stays silent until the page has been used.
    for (const type of ["pointerup", "keydown"]) addEventListener(type, () => this.#context?.resume());
  }

  update({ soundtrack, values }) {
    if (!this.link.isPending("sound")) byId("listen").checked = values.sound;
    byId("mute").hidden = !soundtrack;
    if (soundtrack === this.#stamp) return;
    this.#stamp = soundtrack;
    clearTimeout(this.#loading);
    if (!soundtrack) return (this.#track = null);
    // The old track plays on until the user has stopped changing things.
    this.#loading = setTimeout(async () => {
      const track = await this.#fetch("sound");
      if (soundtrack === this.#stamp) this.#track = track;
    }, QUIET_MILLISECONDS);
  }

  async tap(time) {
    if (!this.#muted) this.#source(await this.#fetch("sound?tap")).start(0, Math.max(0, time - 0.01), TAP_SECONDS);
  }

  get #muted() {
    return byId("mute").ariaPressed === "true";
  }

  #follow() {
    const { playing, time, take } = this.player;
    // In a take, each tap makes its own sound.
    const track = playing && !take && !this.#muted && this.#context?.state === "running" ? this.#track : null;
    const began = track && this.#context.currentTime - time;
    if (track && track === this.#playing?.source.buffer && Math.abs(began - this.#playing.began) < DRIFT_SECONDS) return;
    this.#playing?.source.stop();
    this.#playing = track && { source: this.#source(track), began };
    this.#playing?.source.start(0, time);
  }

  /** Null if there is none to be had, which the page explains elsewhere. */
  #fetch(path) {
    this.#context ??= new AudioContext();
    const bytes = fetch(path).then((response) => response.arrayBuffer());
    return bytes.then((data) => this.#context.decodeAudioData(data)).catch(() => null);
  }

  #source(buffer) {
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    source.connect(this.#context.destination);
    return source;
  }
}
