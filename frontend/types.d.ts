/** The shapes of what the server sends. Python makes them in bnviz/screens. */

type Point = [number, number];
/** A box by its centre and its size. */
type Box = { position: Point; size: Point };
type CachedPayload<T> = { name: string; revision: number; value: T | null };
// biome-ignore lint/suspicious/noExplicitAny: the fields are those of the Python class named by `kind`
type LinkEvent = { kind: string; [field: string]: any };

type Notice = { id: string; lines: string[]; is_error: boolean; cycle: string[] };
type Launch = { digest: string; run: string };
type OpenDocument = {
  id: string;
  title: string;
  summary: string;
  empty: boolean;
  disposable: boolean;
  work: string;
};
type LinkStatus = {
  session: string;
  page: string | null;
  applied: number;
  launch: Launch | null;
  notice?: Notice | null;
  document?: OpenDocument;
  network?: CachedPayload<string>;
  left?: CachedPayload<{ document: OpenDocument; network: string }> | null;
  learning?: string;
  lesson?: LessonStatus;
  job?: JobStatus | null;
  destination?: { id: string; step: Moment };
  delivery?: CachedPayload<Delivery> | null;
};
type LessonStatus = { title: string; count: number; at: number | null; caption: string };
type Delivery = { id: string } & (
  | { kind: "link"; data: string }
  | { kind: "file" | "paper"; ending: string; text: string }
  | { kind: "marks"; marks: Mark[]; summary: string }
);

/** A stored document, apart from its network's text. The text and `work` make a native file. */
type Entry = OpenDocument & { stamp: string; updated: number };
/** The fields of a Restore event. */
type Stored = { id: string; title: string; disposable: boolean; text: string };

type Finding = {
  node: string;
  kind: "seen" | "done" | "soft";
  words: string;
  state?: string;
  out?: string[];
  weights?: [string, number][];
};

type Evidence = {
  findings: Finding[];
  clash: string[];
  probability: string;
  problem: string;
  caveat: string;
  unfilled?: string;
};

type DrawnNode = Box & {
  name: string;
  title: string;
  note: string;
  colour: string;
  states: string[];
  unfilled: number;
};
type Arrow = [string, string];
/** `first` holds one copy of each of its nodes. */
type DrawnPlate = { label: string; nodes: string[]; first: string[]; loops: Arrow[] };
type Drawing = {
  card: CardMetrics;
  nodes: DrawnNode[];
  arrows: Arrow[];
  bends: number[];
  undecided: Arrow[];
  plates: DrawnPlate[];
  texts: { text: string; position: Point }[];
};
type EditorScene = {
  id: string;
  drawing: CachedPayload<Drawing>;
  beliefs: number[][] | null;
  percentages: string[][];
  drafts: string[];
  /** The nodes whose beliefs rest on rows never filled in. */
  provisional: string[];
  stale: boolean;
  approximate: boolean;
  offer: Control[];
  tools: Control[];
  stars: [node: string, state: string][];
  explanation: string;
  strengths: CachedPayload<[string, string, number][]> | null;
  revealed: [id: string, node: string] | null;
  evidence: Evidence;
  selected: string[];
  canUndo: boolean;
  canRedo: boolean;
  canPaste: boolean;
};

type FieldData = {
  name: string;
  label: string;
  text: string;
  lines: number;
  hint: string;
  bare: boolean;
};

interface View {
  element: HTMLElement;
  update(scene: unknown): void;
}
