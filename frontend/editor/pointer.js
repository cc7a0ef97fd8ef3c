/** The mouse and the finger on the editor's surface. */

import { follow, panning } from "../graph/drag.js";
import { boundsOf, touches } from "../graph/geometry.js";

/** @typedef {import("./editor.js").Editor} Editor */
/** @typedef {import("../graph/drag.js").Gesture} Gesture */

/** @param {Editor} editor */
export function listenToPointer(editor) {
  const { editorState, camera, commands, picture } = editor;
  camera.surface.addEventListener("pointerdown", (press) => {
    if (press.button <= 1 && press.isPrimary) follow(press, gestureFor(editor, press));
  });
  camera.surface.addEventListener("pointermove", (event) => {
    const from = commands.arrowFrom !== null && editorState.nodes.get(commands.arrowFrom);
    if (from) picture.sketchArrow(from, nodeUnder(editor, event) ?? spot(camera.pointOf(event)));
  });
  camera.surface.addEventListener("dblclick", (event) => {
    const target = /** @type {Element} */ (event.target);
    const node = nodeUnder(editor, event);
    if (node && !target.closest("[data-state]")) {
      editorState.select([node.name]);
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
  const { editorState, camera, commands, picture, namer } = editor;
  const target = /** @type {Element} */ (press.target);
  const pressed = target.closest("[data-node]")?.getAttribute("data-node");
  const arrow = picture.arrowAt(target);
  const renamed = namer.close();
  const name = renamed && renamed.from === pressed ? renamed.to : pressed;
  const node = typeof name === "string" ? editorState.nodes.get(name) : undefined;

  if (press.button === 1) return panning(camera, press);
  if (commands.arrowFrom !== null) {
    return { ...panning(camera, press), click: () => commands.endArrow(node?.name) };
  }
  if (node && (press.altKey || target.closest(".port, .rim"))) return drawing(editor, node.name);
  if (node) return moving(editor, press, node.name, target.closest("[data-state]"));
  const plate = target.getAttribute("data-plate");
  if (plate)
    return { ...panning(camera, press), click: () => editorState.select(JSON.parse(plate)) };
  if (press.shiftKey || press.ctrlKey || press.metaKey || editor.toolbar.boxSelects) {
    return boxing(editor, press);
  }
  return { ...panning(camera, press), click: () => editorState.select([], arrow) };
}

/**
 * Dropped on a card, the arrow ends there. Dropped well away from any, it makes a new child.
 * @param {Editor} editor
 * @param {string} name
 * @returns {Gesture}
 */
function drawing(editor, name) {
  const { editorState, camera, commands } = editor;
  return {
    move() {
      commands.arrowFrom = name;
    },
    drop(event) {
      const [to, point] = [nodeUnder(editor, event), camera.pointOf(event)];
      const around = boundsOf([{ position: point, size: [150, 90] }]);
      const clear = ![...editorState.nodes.values()].some((node) => touches(node, around));
      commands.endArrow(to?.name);
      if (clear && touches(spot(point), camera.view)) commands.addNode(point, name);
    },
    click: () => editorState.select([name]),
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
function moving({ editorState, camera, commands, picture }, press, name, row) {
  const [startX, startY] = camera.pointOf(press);
  const names = editorState.selected.has(name) ? [...editorState.selected] : [name];
  const starts = new Map(
    names.map((each) => [each, editorState.nodes.get(each)?.position ?? [0, 0]]),
  );
  let undropped = false;
  /** @param {PointerEvent} event */
  const shift = (event) => {
    const [x, y] = camera.pointOf(event);
    // Looked up afresh each time: an answer from the server may have rebuilt the editor's state.
    return [...starts].flatMap(([each, [fromX, fromY]]) => {
      const node = editorState.nodes.get(each);
      if (node) node.position = [fromX + x - startX, fromY + y - startY];
      return node ?? [];
    });
  };
  return {
    move(event) {
      undropped = true;
      picture.moved(shift(event));
    },
    drop(event) {
      undropped = false;
      commands.place(shift(event));
    },
    click(event) {
      if (event.shiftKey || event.ctrlKey || event.metaKey) {
        const others = [...editorState.selected].filter((each) => each !== name);
        editorState.select(editorState.selected.has(name) ? others : [...others, name]);
      } else if (row) commands.toggle(name, row.getAttribute("data-state") ?? undefined);
      else editorState.select([name]);
    },
    end() {
      if (undropped) editorState.rebuild();
    },
  };
}

/**
 * @param {Editor} editor
 * @param {PointerEvent} press
 * @returns {Gesture}
 */
function boxing({ editorState, camera, picture }, press) {
  const corner = spot(camera.pointOf(press));
  const bounds = (/** @type {PointerEvent} */ event) =>
    boundsOf([corner, spot(camera.pointOf(event))]);
  return {
    move: (event) => picture.sketchBox(bounds(event)),
    drop(event) {
      const box = bounds(event);
      editorState.select(
        [...editorState.nodes.values()].filter((n) => touches(n, box)).map((n) => n.name),
      );
    },
    click: () => editorState.select([], picture.arrowAt(/** @type {Element} */ (press.target))),
    end: () => picture.sketchBox(),
  };
}

/**
 * @param {Editor} editor
 * @param {MouseEvent} event
 */
function nodeUnder({ editorState, camera }, event) {
  const reach = boundsOf([{ position: camera.pointOf(event), size: [16, 16] }]);
  return [...editorState.nodes.values()].findLast((node) => touches(node, reach));
}

/**
 * @param {Point} position
 * @returns {Box}
 */
const spot = (position) => ({ position, size: [0, 0] });
