import { Controls } from "./controls.js";
import { Exporter } from "./exporter.js";
import { Gallery } from "./gallery.js";
import { Header } from "./header.js";
import { listenForKeys } from "./keys.js";
import { Link } from "./link.js";
import { Messages, showStopped } from "./messages.js";
import { Pieces } from "./pieces.js";
import { Player } from "./player.js";
import { Proof } from "./proof.js";
import { Shots } from "./shots.js";
import { Slots } from "./slots.js";
import { Sound } from "./sound.js";
import { Stage } from "./stage.js";
import { Taps } from "./taps.js";
import { Timeline } from "./timeline.js";
import { listenForDrops } from "./uploads.js";

const catalogue = await (await fetch("catalogue")).json();
const link = new Link({
  onState(news) {
    for (const view of views) view.update(news.state);
    messages.tell(news);
  },
  onEdit: () => player.endTake(),
  onProgress: (progress) => exporter.advance(progress),
  onClose() {
    player.play(false);
    showStopped(player.state);
  },
});
const player = new Player(link);
const controls = new Controls(link, catalogue, (text) => messages.withControls(text));
const messages = new Messages(link, (key) => controls.reveal(key), (index) => shots.select(index));
const exporter = new Exporter(link, player, messages);
const header = new Header(link);
const sound = new Sound(link, player);
const taps = new Taps(link, player, sound);
const shots = new Shots(link, player, catalogue, (key) => controls.reveal(key));
const views = [
  shots,
  player,
  new Stage(),
  new Slots(link),
  new Pieces(link, player),
  new Timeline(link, player),
  sound,
  taps,
  messages,
  controls,
  header,
  exporter,
  new Gallery(link, player),
  new Proof(link, messages),
];

listenForKeys({ header, player, taps });
listenForDrops(catalogue);
