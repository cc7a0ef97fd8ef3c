/** The entry point: Streamlit calls `render` whenever a component's data change. */

import { banners } from "./banners.js";
import { ControlRows } from "./controls.js";
import { ignoreSecondClicks } from "./double-click.js";
import { Easel } from "./easel/easel.js";
import { Editor } from "./editor/editor.js";
import { Fields } from "./fields.js";
import { GridNotes } from "./grid.js";
import { hall } from "./hall/hall.js";
import { projector } from "./hall/projector.js";
import { Homework } from "./homework/homework.js";
import { Learn } from "./learn/learn.js";
import { Replay } from "./learn/replay.js";
import { Lessons } from "./lessons/lessons.js";
import { link } from "./link/link.js";
import { Listing } from "./listing.js";
import { OfflineMenu } from "./offline.js";
import { Player } from "./player/player.js";
import { Recent } from "./recent.js";
import { States } from "./states.js";
import { styles } from "./styles.js";

/** @type {Record<string, new () => View>} */
const VIEWS = {
  analyse: Easel.bind(null, "analyse"),
  approximate: Easel.bind(null, "approximate"),
  controls: ControlRows,
  editor: Editor,
  fields: Fields,
  grid: GridNotes,
  homework: Homework,
  learn: Learn,
  lessons: Lessons,
  listing: Listing,
  offline: OfflineMenu,
  probability: Easel.bind(null, "probability"),
  replay: Replay,
  recent: Recent,
  states: States,
  "step-through": Player,
};

/** @type {WeakMap<ShadowRoot, {name: string, view: View}>} */
const mounted = new WeakMap();

ignoreSecondClicks();

/**
 * No clean-up function is returned, because Streamlit would also call it when updates overlap.
 * @param {{
 *   parentElement: ShadowRoot,
 *   data: {view: string, scene: unknown, link?: Status},
 *   setTriggerValue: (name: string, value: unknown) => void,
 * }} component
 */
export function render({ parentElement, data, setTriggerValue }) {
  if (data.view === "hall") link.wake = () => setTriggerValue("wake", true);
  let current = mounted.get(parentElement);
  if (current?.name !== data.view) {
    current?.view.element.remove();
    current = {
      name: data.view,
      view: data.view === "hall" ? hall : new VIEWS[data.view](),
    };
    mounted.set(parentElement, current);
    parentElement.adoptedStyleSheets = styles;
    parentElement.append(current.view.element);
    if (data.view === "hall") parentElement.append(banners.element);
    current.view.element.addEventListener("keydown", keepKey);
    if (data.link) {
      projector.dress(current.view.element);
      hall.turnTo(data.view);
    }
  }
  if (data.link) banners.showPort(data.link.busyPort);
  const ours = !data.link || link.receive(data.link, (outbox) => setTriggerValue("outbox", outbox));
  if (ours && data.scene) current.view.update(data.scene);
}

/**
 * Streamlit has keys of its own: "r" would run the app again.
 * @param {KeyboardEvent} event
 */
function keepKey(event) {
  if (event.key !== "Escape" && event.key !== "Tab") event.stopPropagation();
}
