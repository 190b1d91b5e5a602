import { byId, clamp, drag, element, isNew, setOptions } from "./dom.js";
import { commitTyping } from "./inputs.js";

const QUIET_MILLISECONDS = 400;
const SHORTEST_SECONDS = 0.3;

/** A story's strip of shots, and their transitions and lengths on the timeline. While paused, the picture is of the selected one. */
export class Shots {
  #cards = byId("cards");
  #grips = byId("grips");
  #joins = byId("joins");
  /** The address of each thumbnail, by its look. */
  #thumbnails = new Map();
  #drawing;

  constructor(link, player, { schema }, reveal) {
    Object.assign(this, { link, player, transitions: schema.properties.transition.anyOf[0].enum });
    byId("every").onclick = () => this.select(null);
    byId("add-shot").onclick = async () => {
      await this.#ask({ do: "add_shot" });
      reveal("headline").select();
    };
    byId("copy-shot").onclick = async () => {
      await this.#ask({ do: "copy_shot" });
      this.#cards.children[this.state.shot].focus();
    };
    byId("remove-shot").onclick = () => this.#ask({ do: "remove_shot", index: this.state.shot });
    // What is being edited has to be on show.
    byId("arrange").addEventListener("click", () => this.#showSelected());
    byId("controls").addEventListener("focusin", ({ target }) => target.matches("textarea") && this.#showSelected());
    byId("scrubber").addEventListener("change", () => this.#selectShown());
    player.addEventListener("pause", () => this.#selectShown());
  }

  update(state) {
    const [before, { shots, shot }] = [this.state, state];
    const wasAtRest = !this.player.playing && this.player.time === before?.shots[before.shot]?.rest;
    this.state = state;
    byId("strip").hidden = byId("copy-shot").hidden = byId("remove-shot").hidden = !shots.length;
    byId("add-shot").hidden = !state.takesShots;
    byId("copy-shot").disabled = shot === null;
    byId("remove-shot").disabled = shot === null || shots.length < 2;
    byId("every").ariaPressed = shot === null;
    byId("strip").style.setProperty("--shape", clamp(state.size[0] / state.size[1], 0.56, 2));

    const hadFocus = this.#cards.contains(document.activeElement);
    while (this.#cards.children.length > shots.length) for (const row of [this.#cards, this.#grips, this.#joins]) row.lastChild.remove();
    while (this.#cards.children.length < shots.length) {
      this.#grips.append(this.#grip(this.#cards.children.length));
      this.#joins.append(this.#join(this.#cards.children.length));
      this.#cards.append(this.#card(this.#cards.children.length));
    }
    shots.forEach((each, index) => this.#show(each, index));
    if (hadFocus) this.#cards.children[shot]?.focus();
    if (shot !== before?.shot) this.#cards.children[shot]?.scrollIntoView({ block: "nearest", inline: "nearest" });

    const isElsewhere = !this.player.playing && before?.revision !== state.revision && this.#shownIndex !== shot;
    if (wasAtRest || isElsewhere || (!before && !this.player.playing)) this.player.time = shots[shot]?.rest ?? this.player.time;
    if (!isNew(this.#cards, shots.map(({ look }) => look))) return;
    clearTimeout(this.#drawing);
    // A request fails when the shots have changed, or the server has stopped, which the page says elsewhere.
    this.#drawing = setTimeout(() => this.#draw(shots).catch(() => {}), before ? QUIET_MILLISECONDS : 0);
  }

  /** Null selects the story as a whole. */
  select(index) {
    if (index !== null) this.player.pauseAt(this.state.shots[index].rest);
    return this.#ask({ do: "look", shot: index });
  }

  async #ask(request) {
    // Words that are being typed belong to the shot that is selected now.
    commitTyping();
    await this.link.ask(request);
    if (request.do !== "look") this.#showSelected();
  }

  get #shownIndex() {
    return this.state.shots.findLastIndex(({ start }) => start <= this.player.time);
  }

  #showSelected() {
    const selected = this.state.shots[this.state.shot];
    if (selected) this.player.pauseAt(selected.rest);
  }

  #selectShown() {
    if (this.state.shot !== null && this.#shownIndex >= 0) this.#ask({ do: "look", shot: this.#shownIndex });
  }

  #show({ start, seconds, transition, given, words, isWrong, look }, index) {
    const [card, grip, { shot }] = [this.#cards.children[index], this.#grips.children[index], this.state];
    const name = `Shot ${index + 1}: ${words}`;
    Object.assign(card, { ariaLabel: name, title: name, ariaPressed: index === shot, tabIndex: index === (shot ?? 0) ? 0 : -1 });
    card.classList.toggle("wrong", isWrong);
    const thumbnail = this.#thumbnails.get(look);
    if (thumbnail && card.firstChild.src !== thumbnail) card.firstChild.src = thumbnail;
    grip.style.left = `${(100 * (start + seconds)) / this.state.seconds}%`;
    grip.tabIndex = index === shot ? 0 : -1;
    grip.ariaLabel = `Length of shot ${index + 1}: ${seconds.toFixed(1)} s`;
    const join = this.#joins.children[index];
    setOptions(join, [["", given.transition ? "auto" : `${transition}, auto`], ...this.transitions.map((each) => [each, each])]);
    if (!this.link.isPending("transition")) join.value = given.transition ? transition : "";
    Object.assign(join.style, { left: `${(100 * start) / this.state.seconds}%`, maxWidth: `${(100 * seconds) / this.state.seconds}%` });
    join.tabIndex = grip.tabIndex;
  }

  async #draw(shots) {
    const timer = this.#drawing;
    for (const [index, { look }] of shots.entries()) {
      if (this.#thumbnails.has(look)) continue;
      const response = await fetch(`shot/${index}?look=${look}`);
      if (!response.ok || timer !== this.#drawing) return;
      this.#thumbnails.set(look, URL.createObjectURL(await response.blob()));
      this.#show(this.state.shots[index], index);
    }
    for (const [look, address] of this.#thumbnails) {
      if (this.state.shots.some((shot) => shot.look === look)) continue;
      URL.revokeObjectURL(address);
      this.#thumbnails.delete(look);
    }
  }

  #card(index) {
    const card = element("button", {}, element("img", { alt: "", draggable: false }), element("span", {}, index + 1));
    const within = (place) => clamp(place, 0, this.state.shots.length - 1);
    let wasDragged = false;
    card.onclick = ({ detail }) => (detail && wasDragged) || this.select(index);
    card.onkeydown = (event) => {
      const [way, { shot }] = [{ ArrowLeft: -1, ArrowRight: 1 }[event.key], this.state];
      // Without an index, it is for the shot that is selected by then, so that quick presses add up.
      if (way && event.altKey) this.#ask({ do: "move_shot", steps: way, index: shot === null ? index : undefined });
      else if (way) {
        this.#cards.children[within(index + way)].focus();
        this.select(within(index + way));
      } else if (event.key === "Delete" || event.key === "Backspace") this.#ask({ do: "remove_shot", index });
      else return;
      event.preventDefault();
    };
    card.onpointerdown = (down) => {
      wasDragged = false;
      if (down.button !== 0) return;
      const pitch = card.offsetWidth + parseFloat(getComputedStyle(this.#cards).columnGap);
      const stepsTo = (x) => within(index + Math.round((x - down.clientX) / pitch)) - index;
      const follow = ({ clientX }) => {
        if (!(wasDragged ||= Math.abs(clientX - down.clientX) > 5)) return;
        const to = index + stepsTo(clientX);
        // The cards that it has passed make room.
        for (const [each, { style }] of [...this.#cards.children].entries()) {
          style.translate = `${each === index ? clientX - down.clientX : pitch * ((each >= to && each < index) - (each <= to && each > index))}px`;
        }
      };
      drag(card, down, follow, async ({ type, clientX }) => {
        if (type === "pointerup" && stepsTo(clientX)) await this.#ask({ do: "move_shot", index, steps: stepsTo(clientX) });
        for (const { style } of this.#cards.children) style.translate = "";
      });
    };
    return card;
  }

  #join(index) {
    const join = element("select", { ariaLabel: `Transition into shot ${index + 1}`, hidden: index === 0 });
    join.onchange = () => {
      this.select(index);
      this.link.set("transition", join.value || null);
    };
    return join;
  }

  #grip(index) {
    const grip = element("button", { title: "Drag to set the shot's length" });
    const rounded = (seconds) => Math.max(SHORTEST_SECONDS, Math.round(10 * seconds) / 10);
    // Where the length is on its way to, so that quick presses add up.
    let heading = null;
    const set = async (seconds) => {
      heading = seconds;
      this.select(index);
      await this.link.set("duration", seconds);
      if (heading === seconds) heading = null;
    };
    grip.onkeydown = (event) => {
      const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (way) set(rounded((heading ?? this.state.shots[index].seconds) + way * (event.shiftKey ? 0.5 : 0.1)));
      else if (event.key === "Delete" || event.key === "Backspace") set(null);
      else return;
      event.preventDefault();
    };
    grip.onpointerdown = (down) => {
      const [{ start, seconds }, total] = [this.state.shots[index], this.state.seconds];
      const lengthAt = (x) => rounded(seconds + ((x - down.clientX) / this.#grips.clientWidth) * total);
      const follow = ({ clientX }) => {
        grip.style.left = `${100 * Math.min(1, (start + lengthAt(clientX)) / total)}%`;
        grip.dataset.length = `${lengthAt(clientX).toFixed(1)} s`;
      };
      drag(grip, down, follow, ({ type, clientX }) => {
        delete grip.dataset.length;
        if (type === "pointerup" && Math.abs(clientX - down.clientX) > 2) set(lengthAt(clientX));
        else this.#show(this.state.shots[index], index);
      });
    };
    return grip;
  }
}
