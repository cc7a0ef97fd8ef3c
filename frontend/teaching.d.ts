/** What the server sends to the pages that teach. */

type Mark = {
  words: string;
  slip: string | null;
  cells: number[];
  done: boolean;
  unchecked: string | null;
};

type ListingScene = TextTable & {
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
