/** What the server sends to the pages that teach. See bnviz/drawing/player and bnviz/screens/widgets/scenes.py. */

/** A step counted from 1, or the name of a frame that sets the steps up. */
type Moment = number | string;
type Order = { first: string[]; rule: string };
type Question = {
  targets: string[];
  algorithm: "elimination" | "junction-tree" | "most-probable";
  everything: boolean;
  mode: "watch" | "pick" | "compare" | "send";
  order: Order;
  prune: boolean;
  rival: Order;
  cliques: string | null;
  root: string[];
  outward: boolean;
  earlier: unknown[];
  sent_for: object | null;
};
type Choices = {
  nodes: { name: string; title: string; states: string[] }[];
  length: number;
  cheapestUpTo: number;
};
type AskingScene = {
  id: string;
  choices: CachedPayload<Choices>;
  question: Question;
  findings: Finding[];
  caveat: string;
  problem?: string;
  clash?: string[];
};

type Name = [text: string, variable: string];
type Glyph = { kind: string; symbol: string; index: Name | null; of: Name[]; given: Name[] };
/** A number stands for the factor at that place among the script's symbols. */
type Part =
  | number
  | Glyph
  | { sum: Name[]; op?: string }
  | { mark: number }
  | { sign: string }
  | { words: string }
  | { names: Name[] };
type Line = Part[];

/** A node, or a clique if it has a badge. `since`, `until` and the like count frames. */
type StageBox = Box & {
  name: string;
  variables: string[];
  lines?: string[];
  rows?: Name[][];
  badge?: string;
  query?: boolean;
  observed?: boolean;
  root?: boolean;
  until?: number | null;
  into?: number;
  from?: Point;
  term?: number;
  holds?: number[];
};
type StageLink = {
  kind: "arrow" | "married" | "fill" | "branch" | "found" | "joined";
  ends: Point;
  since: number;
  until: number | null;
  shared?: Name[][];
  messages?: Point;
};
type StagePicture = {
  boxes: StageBox[];
  links: StageLink[];
  undirected: number;
  /** Whether an arrow that has gone leaves no trace. */
  vanish?: boolean;
  separated?: number;
  assigned?: number;
};
type Cue = {
  moment: Moment;
  title: string;
  words: string;
  lines: Point;
  extra: Line | null;
  picture: number;
  at: number | null;
  to: number | null;
  scope: number[];
  term: number | null;
  tables: number[];
  facts: Line[];
  label: string;
  reused: boolean;
  settles: string | null;
};
type Candidate = { node: string; scope: string[]; fill: number; cost: string[] };
type Script = {
  symbols: Glyph[];
  pictures: StagePicture[];
  lines: Line[];
  cues: Cue[];
  cost: { steps: string[][]; sizes: number[]; totals: string[][]; affordable: boolean };
  picking?: { done: number; choices: Candidate[] };
  rival?: Script;
};

type Heads = { variables: string[]; states: string[][] };
type Cells = { term: number; rows: Heads; columns: Heads; cells: string[][] };
type Product = Cells & {
  sums: string[];
  arithmetic: string[];
  maximises: boolean;
  shares?: string[];
  bars?: number[];
  total?: string;
};
type Paging = { page: number; pages: number; words: string };
type Working = {
  line: Line;
  problem?: string;
  inputs: (Cells & { uses: number[][] })[];
  moreInputs: number;
  paging: [Paging, Paging];
  product?: Product;
};
type TablePage = [term: number, rows: number, columns: number];
type PlayerScene = AskingScene & {
  cliques: string;
  script?: CachedPayload<Script>;
  tables?: Record<string, Working>;
  probability?: string;
  warning?: string;
};

/**
 * What the four views show, as the browser works it out. `time` is the frame of the picture, and
 * `done` holds the cues of the steps taken so far.
 */
type Frame = {
  cue: Cue;
  time: number;
  lines: Line[];
  done: Cue[];
  /** By node, what clicking it would cost. */
  offers?: Map<string, string>;
  /** Whether messages not yet sent are shown, to be clicked. */
  sending?: boolean;
  /** Shown in place of the tables. */
  aside?: HTMLElement;
  warning?: boolean;
};
/** What was clicked: a factor, or a box of the picture. */
type Target = { term?: number; box?: StageBox };

type Attempt = {
  node: string | null;
  tables: string[];
  messages: string[];
  variables: string[];
  numbers: string[];
  aside: boolean;
};
type Mark = {
  words: string;
  slip: string | null;
  cells: number[];
  done: boolean;
  unchecked: string | null;
};
type GivenNode = { name: string; written: Name; states: string[]; table: number; working: Working };
type Givens = {
  name: string;
  task: string;
  symbols: Glyph[];
  picture: StagePicture;
  nodes: GivenNode[];
  answer: number;
};
type HomeworkScene = AskingScene & { attempts: Attempt[]; givens?: CachedPayload<Givens> };

/** A cell is its lines, the first being the main one. */
type ListingRow = {
  key: string;
  cells: string[][];
  mark?: string;
  bar?: number | number[];
  span?: number[];
  event?: Action;
  at?: number;
  since?: number;
};
type Listed = {
  label: string;
  head: string[];
  rows: ListingRow[];
  /** Columns from this one on hold numbers. */
  numbers: number;
};
type ListingScene = Listed & {
  what?: string;
  chosen?: [key: string, column: number | null];
  byCell?: boolean;
  reserve: number;
};
type ReplayScene = {
  id: string;
  picture: StagePicture;
  moves: { words: string; score: number | null }[];
  unit: string;
};

type Cover = {
  name: string;
  title: string;
  summary: string;
  size: string;
  places: Point[];
  arrows: Point[];
};
type LessonsScene = {
  id: string;
  courses: { title: string; covers: Cover[] }[];
  network: string;
  title: string;
  summary: string;
  stops: { caption: string }[];
  canUndo: boolean;
};
