import { whileBusy } from "./messages.js";

/** The socket to the renderer. Every request is sent at once, and gets one reply, in order. */
export class Link {
  #socket = new WebSocket(`ws://${location.host}${new URL("socket", location).pathname}`);
  #waiting = [];

  constructor({ onState, onEdit, onProgress, onClose }) {
    this.onEdit = onEdit;
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onclose = onClose;
    this.#socket.onmessage = ({ data }) => {
      if (data instanceof ArrayBuffer) return this.#waiting.shift().resolve(data);
      const message = JSON.parse(data);
      if (message.progress) return onProgress(message.progress);
      const asked = message.reply ? this.#waiting.shift() : null;
      // A step of a gesture that the next has overtaken gets no state.
      if (message.state) onState(message);
      asked?.resolve(message);
    };
  }

  ask(request) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(request));
    const reply = new Promise((resolve) => this.#waiting.push({ request, resolve }));
    if (!["frame", "look", "touch"].includes(request.do)) this.onEdit();
    return request.do === "frame" ? reply : whileBusy(reply);
  }

  set(key, value, gesture = "") {
    return this.ask({ do: "set", key, value, gesture });
  }

  /** Tell the server where the picture is paused, or null. */
  pausedAt(at) {
    this.ask({ do: "look", at, gesture: "playhead" });
  }

  /** Whether a change to this key has yet to come back in a state. */
  isPending(key) {
    return this.#waiting.some(({ request }) => request.key === key);
  }

  /** Resolves when the page shows every change made so far. */
  settled() {
    return this.ask({ do: "look" });
  }
}

/** A name for one drag or one spell of typing, which is undone as one step. */
export const newGesture = () => crypto.randomUUID();

/** A rendered file and its figures. Throws the server's refusal. */
export async function fetchFile(path, signal) {
  const response = await fetch(path, { method: "POST", signal });
  if (!response.ok) throw new Error(await response.text());
  return { file: await response.blob(), figures: JSON.parse(response.headers.get("X-Figures")) };
}
