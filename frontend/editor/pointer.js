/** Mouse and touch gestures on the editor's canvas. */

import { follow, panning } from "../graph/drag.js";
import { boundsOf, touches } from "../graph/geometry.js";

/** @typedef {import("./editor.js").Editor} Editor */
/** @typedef {import("../graph/drag.js").Gesture} Gesture */

/** @param {Editor} editor */
export function listenToPointer(editor) {
  const { state, camera, commands, renderer } = editor;
  camera.surface.addEventListener("pointerdown", (press) => {
    if (press.button <= 1 && press.isPrimary) follow(press, gestureFor(editor, press));
  });
  camera.surface.addEventListener("pointermove", (event) => {
    const from = commands.arrowFrom !== null && state.nodes.get(commands.arrowFrom);
    if (from) renderer.sketchArrow(from, nodeUnder(editor, event) ?? spot(camera.pointOf(event)));
  });
  camera.surface.addEventListener("dblclick", (event) => {
    const target = /** @type {Element} */ (event.target);
    const node = nodeUnder(editor, event);
    if (node && !target.closest("[data-state]")) {
      state.select([node.name]);
      commands.rename();
    } else if (!node && !target.closest("[data-arrow], [data-plate]"))
      commands.addNode(camera.pointOf(event));
  });
}

/**
 * @param {Editor} editor
 * @param {PointerEvent} press
 * @returns {Gesture}
 */
function gestureFor(editor, press) {
  const { state, camera, commands, renderer, nameInput } = editor;
  const target = /** @type {Element} */ (press.target);
  const pressed = target.closest("[data-node]")?.getAttribute("data-node");
  const arrow = renderer.arrowAt(target);
  const renamed = nameInput.close();
  const name = renamed && renamed.from === pressed ? renamed.to : pressed;
  const node = typeof name === "string" ? state.nodes.get(name) : undefined;

  if (press.button === 1) return panning(camera, press);
  if (commands.arrowFrom !== null) {
    return { ...panning(camera, press), click: () => commands.endArrow(node?.name) };
  }
  if (node && (press.altKey || target.closest(".port, .rim"))) return drawing(editor, node.name);
  if (node) return moving(editor, press, node.name, target.closest("[data-state]"));
  const plate = target.getAttribute("data-plate");
  if (plate) return { ...panning(camera, press), click: () => state.select(JSON.parse(plate)) };
  if (press.shiftKey || press.ctrlKey || press.metaKey || commands.boxSelects) {
    return boxing(editor, press);
  }
  return { ...panning(camera, press), click: () => state.select([], arrow) };
}

/**
 * Dropped on a card, the arrow ends there. Dropped well away from any, it makes a new child.
 * @param {Editor} editor
 * @param {string} name
 * @returns {Gesture}
 */
function drawing(editor, name) {
  const { state, camera, commands } = editor;
  return {
    move() {
      commands.arrowFrom = name;
    },
    drop(event) {
      const [to, point] = [nodeUnder(editor, event), camera.pointOf(event)];
      const around = boundsOf([{ position: point, size: [150, 90] }]);
      const clear = ![...state.nodes.values()].some((node) => touches(node, around));
      commands.endArrow(to?.name);
      if (clear && touches(spot(point), camera.view)) commands.addNode(point, name);
    },
    click: () => state.select([name]),
    end() {
      if (commands.arrowFrom !== null) commands.endArrow();
    },
  };
}

/**
 * @param {Editor} editor
 * @param {PointerEvent} press
 * @param {string} name
 * @param {Element | null} row
 * @returns {Gesture}
 */
function moving({ state, camera, commands, renderer }, press, name, row) {
  const [startX, startY] = camera.pointOf(press);
  const names = state.selected.has(name) ? [...state.selected] : [name];
  const starts = new Map(names.map((each) => [each, state.nodes.get(each)?.position ?? [0, 0]]));
  let undropped = false;
  /** @param {PointerEvent} event */
  const shift = (event) => {
    const [x, y] = camera.pointOf(event);
    // Looked up afresh each time: an answer from the server may have rebuilt the editor's state.
    return [...starts].flatMap(([each, [fromX, fromY]]) => {
      const node = state.nodes.get(each);
      if (node) node.position = [fromX + x - startX, fromY + y - startY];
      return node ?? [];
    });
  };
  return {
    move(event) {
      undropped = true;
      renderer.moved(shift(event));
    },
    drop(event) {
      undropped = false;
      commands.place(shift(event));
    },
    click(event) {
      if (event.shiftKey || event.ctrlKey || event.metaKey) {
        const others = [...state.selected].filter((each) => each !== name);
        state.select(state.selected.has(name) ? others : [...others, name]);
      } else if (row) commands.toggle(state.nodes.get(name), row.getAttribute("data-state"));
      else state.select([name]);
    },
    end() {
      if (undropped) state.rebuild();
    },
  };
}

/**
 * @param {Editor} editor
 * @param {PointerEvent} press
 * @returns {Gesture}
 */
function boxing({ state, camera, renderer }, press) {
  const corner = spot(camera.pointOf(press));
  const bounds = (/** @type {PointerEvent} */ event) =>
    boundsOf([corner, spot(camera.pointOf(event))]);
  return {
    move: (event) => renderer.sketchBox(bounds(event)),
    drop(event) {
      const box = bounds(event);
      state.select([...state.nodes.values()].filter((n) => touches(n, box)).map((n) => n.name));
    },
    click: () => state.select([], renderer.arrowAt(/** @type {Element} */ (press.target))),
    end: () => renderer.sketchBox(),
  };
}

/**
 * @param {Editor} editor
 * @param {MouseEvent} event
 */
function nodeUnder({ state, camera }, event) {
  const reach = boundsOf([{ position: camera.pointOf(event), size: [16, 16] }]);
  return [...state.nodes.values()].findLast((node) => touches(node, reach));
}

/**
 * @param {Point} position
 * @returns {Box}
 */
const spot = (position) => ({ position, size: [0, 0] });
