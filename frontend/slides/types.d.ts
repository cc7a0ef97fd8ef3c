/** Controls and slides. See controls.py and slideshow.py in bnviz/screens/widgets. */

type Action = { event: LinkEvent; field: string };

/** Each kind has only some of these. */
type Control = Action & {
  kind: string;
  label: string;
  value: string | number | null;
  options: [value: unknown, text: string][];
  at: number;
  icon: string;
  pressed?: boolean;
  primary?: boolean;
  disabled?: boolean;
  bare?: boolean;
  cleared?: boolean;
  hint?: string;
  tip?: string;
  short?: boolean;
  aside?: boolean;
  wanted?: boolean;
  shade?: number;
  bounds: Record<string, number>;
  chosen: string[];
  earlier?: Action;
  tone?: string;
  findings: Finding[];
  clash: string[];
  words: string;
  submit: string;
};

type BlockPane = { title: string; rows: number; blocks: number[] };
type GraphPane = {
  rows: number;
  picture: number;
  time: number;
  marks: [string, string][];
  tags: [string, string][];
  arrows: [Arrow, string][];
  legend: [string, string][];
  send: [from: string, to: string, letter: string] | null;
  click: Action | null;
  click_arrow: Action | null;
};

type Slide = {
  title: string;
  words: string;
  warning: boolean;
  left: (BlockPane | GraphPane)[];
  right: (BlockPane | GraphPane)[];
};

type Deck = {
  key: string;
  slides: Slide[];
  parts: (Picture & { kind: string })[];
  split: number;
  start: number;
  symbols: FactorSymbol[];
};

type EaselScene = Omit<QuestionScene, "question"> & {
  bars: Control[][];
  deck?: CachedPayload<Deck>;
};
