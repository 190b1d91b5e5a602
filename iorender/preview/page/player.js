import { byId } from "./dom.js";

const HEADER_BYTES = 28;
const COMFORTABLE_SIDE = 400;

/** Keeps the playhead, and shows the renderer's frame for it. It draws nothing of its own. */
export class Player {
  time = 0;
  playing = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  onWrap = () => {};
  #canvas = byId("picture");
  #asked = null;
  #busy = false;
  #then = performance.now();

  constructor(link) {
    this.link = link;
    byId("play").onclick = () => this.play(!this.playing);
    byId("scrubber").oninput = ({ target }) => {
      this.time = target.valueAsNumber;
      this.play(false);
    };
    this.play(this.playing);
    requestAnimationFrame(this.#tick);
  }

  play(playing) {
    this.playing = playing;
    byId("play").textContent = playing ? "Pause" : "Play";
    this.onWrap();
  }

  update(state) {
    this.state = state;
    byId("scrubber").max = state.seconds;
    this.time = Math.min(this.time, state.seconds);
    this.#request();
  }

  /** A point of the window in the picture's own pixels. */
  pixelAt({ clientX, clientY }) {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    const within = (share) => Math.min(1, Math.max(0, share));
    return [within((clientX - left) / width) * this.#canvas.width, within((clientY - top) / height) * this.#canvas.height];
  }

  #tick = () => {
    requestAnimationFrame(this.#tick);
    const now = performance.now();
    const elapsed = Math.min(0.25, (now - this.#then) / 1000);
    this.#then = now;
    if (!this.state) return;
    if (this.playing) {
      this.time += elapsed * this.state.speed;
      if (this.time >= this.state.seconds) {
        this.time %= this.state.seconds;
        this.onWrap();
      }
    }
    byId("scrubber").value = this.time;
    byId("clock").textContent = `${this.time.toFixed(2)} / ${this.state.seconds.toFixed(2)} s`;
    this.#request();
  };

  async #request() {
    const { fps, revision } = this.state;
    const time = Math.floor(this.time * fps + 1e-6) / fps;
    const wanted = `${revision}/${time}`;
    if (this.#busy || wanted === this.#asked) return;
    [this.#busy, this.#asked] = [true, wanted];
    const frame = await this.link.ask({ do: "frame", time });
    this.#busy = false;
    if (frame instanceof ArrayBuffer) this.#show(frame);
    this.#request();
  }

  #show(frame) {
    const [width, height, left, top, right, bottom] = new Uint32Array(frame, 0, 6);
    const [red, green, blue, alpha] = new Uint8Array(frame, 24, 4);
    const canvas = this.#canvas;
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      // An emoji is too small to tap at its own size.
      canvas.style.zoom = Math.max(1, Math.floor(COMFORTABLE_SIDE / Math.max(width, height)));
    }
    const context = canvas.getContext("2d");
    context.clearRect(0, 0, width, height);
    context.fillStyle = `rgb(${red} ${green} ${blue} / ${alpha / 255})`;
    context.fillRect(0, 0, width, height);
    if (right > left) {
      context.putImageData(new ImageData(new Uint8ClampedArray(frame, HEADER_BYTES), right - left), left, top);
    }
    canvas.dispatchEvent(new Event("frame"));
  }
}
