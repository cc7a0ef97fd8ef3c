/** What the server sends to the pages that teach. */

type Mark = {
  words: string;
  slip: string | null;
  cells: number[];
  done: boolean;
  unchecked: string | null;
};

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
  picture: Picture;
  moves: { words: string; score: number | null }[];
  unit: string;
};
