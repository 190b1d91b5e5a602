import { byId, prefersStill } from "./dom.js";

const HEADER_BYTES = 28;
// How long the playhead waits for another tap before it goes round again.
const PATIENCE_SECONDS = 4;

/** Keeps the playhead, and shows the renderer's frame for it. It draws nothing of its own. */
export class Player extends EventTarget {
  time = 0;
  playing = !prefersStill();
  /** The latest tap of a take in progress: its moment in the film, and on the wall's clock. */
  take = null;
  /** How many taps are waiting for their picture. Meanwhile it holds still, so that each is seen from its start. */
  holds = 0;
  #canvas = byId("picture");
  #asked = null;
  #busy = false;
  #then;
  #ticking;

  constructor(link) {
    super();
    this.link = link;
    byId("play").onclick = () => this.toggle();
    byId("scrubber").oninput = ({ target }) => this.pauseAt(target.valueAsNumber);
    this.play(this.playing);
  }

  /** The moment of a still, or null while playing. */
  get pausedAt() {
    return this.playing ? null : Math.floor(Math.min(this.time, this.state.seconds) * 100 + 1e-6) / 100;
  }

  play(playing) {
    cancelAnimationFrame(this.#ticking);
    [this.playing, this.#then] = [playing, performance.now()];
    if (playing) this.#ticking = requestAnimationFrame(this.#tick);
    if (!playing) this.endTake();
    byId("play").ariaLabel = playing ? "Pause" : "Play";
    if (this.state) this.#present();
    this.dispatchEvent(new Event("jump"));
  }

  toggle() {
    this.play(!this.playing);
    if (!this.playing) this.dispatchEvent(new Event("pause"));
  }

  pauseAt(time) {
    this.time = time;
    this.play(false);
  }

  update(state) {
    // An intro opens on an empty picture, which is no use to a page that starts paused.
    if (!this.state && !this.playing && !state.shots.length) this.time = state.scene[0];
    this.state = state;
    byId("scrubber").max = state.seconds;
    if (!this.take) this.time = Math.min(this.time, state.seconds);
    this.#present();
  }

  /** The moment for a tap made now. Within a take it follows the wall's clock, however slow the picture is. */
  recordTap() {
    const [now, { take, state }] = [performance.now() / 1000, this];
    const running = take && now - take.wall <= PATIENCE_SECONDS;
    const time = running ? take.time + Math.max(1 / 60, (now - take.wall) * state.speed) : Math.max(this.time, state.scene[0]);
    this.take = { time, wall: now };
    return state.scene[0] + Math.floor((time - state.scene[0]) * 60 + 1e-6) / 60;
  }

  /** The next tap starts a new take. */
  endTake() {
    if (this.take) this.time = Math.min(this.time, this.state.scene[1]);
    this.take = null;
  }

  #tick = () => {
    this.#ticking = requestAnimationFrame(this.#tick);
    const now = performance.now();
    const elapsed = Math.min(0.25, (now - this.#then) / 1000);
    this.#then = now;
    if (!this.state || this.holds) return;
    const { seconds, speed } = this.state;
    if (this.take && now / 1000 - this.take.wall > PATIENCE_SECONDS) this.endTake();
    this.time += elapsed * speed;
    if (this.time >= seconds && !this.take) {
      this.time %= seconds;
      this.dispatchEvent(new Event("jump"));
    }
    this.#present();
  };

  #present() {
    const clock = `${this.time.toFixed(2)} / ${this.state.seconds.toFixed(2)} s`;
    if (byId("clock").textContent !== clock) {
      byId("scrubber").value = this.time;
      Object.assign(byId("clock"), { textContent: clock, className: this.take ? "recording" : "" });
    }
    this.#request();
  }

  async #request() {
    if (this.holds) return;
    const { fps, revision, scene } = this.state;
    // A take waits at the scene's end, as the next tap will make the scene longer.
    const playhead = this.take ? Math.min(this.time, scene[1] - 1e-3) : this.time;
    const time = (this.state.export.still ? this.pausedAt : null) ?? Math.floor(playhead * fps + 1e-6) / fps;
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
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d");
    if (right - left < width || bottom - top < height) {
      context.clearRect(0, 0, width, height);
      context.fillStyle = `rgb(${red} ${green} ${blue} / ${alpha / 255})`;
      context.fillRect(0, 0, width, height);
    }
    if (right > left) {
      context.putImageData(new ImageData(new Uint8ClampedArray(frame, HEADER_BYTES), right - left), left, top);
    }
    canvas.dispatchEvent(new Event("frame"));
  }
}
