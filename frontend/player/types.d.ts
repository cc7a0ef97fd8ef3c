/** The player's own types. Those of the server's data are generated from Python. */

/** A step's number, counted from 1, or the name of a frame before the first step. */
type Moment = Frame["moment"];

/** A frame with what the browser adds to it. `time` is the frame number for the picture. */
type FrameState = {
  frame: Frame;
  time: number;
  lines: FormulaLine[];
  /** The frames of the steps taken so far. */
  done: Frame[];
  /** By node, the cost of eliminating it next. */
  offers?: Map<string, string>;
  /** Whether unsent messages are shown, to be clicked. */
  sending?: boolean;
  /** Shown in place of the tables. */
  aside?: HTMLElement;
  warning?: boolean;
};

/** A factor, or a box of the picture. */
type ClickTarget = { term?: number; box?: PictureBox };
