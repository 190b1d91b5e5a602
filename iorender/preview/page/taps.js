import { byId, clamp, drag } from "./dom.js";

const FIRST_TAP = 0.2;
const USUAL_HINT = "Space plays and pauses. Drop a logo, a screenshot or music on the picture.";
const STORY_HINT = "Drag a shot to move it, or its end to set its length.";
const GOLDEN_ANGLE = 2.4;

/** Turns clicks, drags and keys on the picture into the scene's taps and balls. */
export class Taps {
  #picture = byId("picture");

  constructor(link, player, sound) {
    Object.assign(this, { link, player, sound });
    this.#picture.onpointerdown = (down) => {
      if (down.button !== 0) return;
      if (this.gesture === "tap") this.#touch({ pixel: this.#pixelAt(down) });
      if (this.gesture === "drag") this.#dragBall(down);
    };
  }

  update({ pointer, revision, shots }) {
    this.gesture = pointer?.gesture;
    this.#picture.classList.toggle("playable", Boolean(pointer));
    byId("hint").textContent = pointer?.hint ?? (shots.length ? STORY_HINT : USUAL_HINT);
    if (revision !== this.revision) byId("code").textContent = "";
    this.revision = revision;
  }

  press({ key, target }) {
    if (this.gesture === "tap" && /^[io1-9]$/i.test(key)) this.#touch({ part: key });
    if (this.gesture === "drag" && key === "Enter" && target === this.#picture) {
      const [turn, { width, height }] = [this.player.state.marks.length * GOLDEN_ANGLE, this.#picture];
      this.#touch({ pixel: [width * (0.5 + 0.3 * Math.cos(turn)), height * (0.5 + 0.3 * Math.sin(turn))] });
    }
  }

  async #touch(where) {
    const { player } = this;
    const isTap = this.gesture === "tap";
    // The first tap replaces the example ones, so a take starts from the top.
    if (player.state.examples && player.playing && !player.take) player.time = player.state.scene[0] + FIRST_TAP;
    const time = isTap ? player.recordTap() : Math.floor(player.time * 60) / 60;
    player.holds++;
    const { state, refused } = await this.link.ask({ do: "touch", time, ...where });
    player.holds--;
    const mark = state.marks.at(-1);
    // A ball may be released at another moment than it was placed.
    player.time = (!isTap && mark ? mark.time : time) + 1 / 60;
    player.update(state);
    player.play(true);
    if (refused || !mark || !isTap) return;
    byId("code").textContent = mark.unlocked ? `${mark.code} → ${mark.unlocks}` : mark.unlocks ? "Too late to unlock: give a longer duration" : mark.code;
    this.#picture.addEventListener("frame", () => this.sound.tap(time), { once: true });
  }

  #dragBall(down) {
    const ghost = byId("ghost");
    const follow = ({ clientX, clientY }) => Object.assign(ghost.style, { left: `${clientX}px`, top: `${clientY}px` });
    follow(down);
    ghost.hidden = false;
    drag(this.#picture, down, follow, (up) => {
      ghost.hidden = true;
      if (up.type === "pointerup") this.#touch({ pixel: this.#pixelAt(up) });
    });
  }

  /** A point of the window in the picture's own pixels. */
  #pixelAt({ clientX, clientY }) {
    const { left, top, width, height } = this.#picture.getBoundingClientRect();
    return [clamp((clientX - left) / width, 0, 1) * this.#picture.width, clamp((clientY - top) / height, 0, 1) * this.#picture.height];
  }
}
