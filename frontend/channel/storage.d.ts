/** The shapes of what the browser stores, and of what the server says about it. */

/** For each page's journal, the number of the last event that a document includes. */
type Progress = Record<string, number>;
type ShelfEntry = Entry & { progress?: Progress; unchangedLink?: boolean };
/** A stored document on its way to the server. `source` is its id on the document store. */
type Offer = Stored & { source: string; unsaved: LinkEvent[] };

type Status = LinkStatus & {
  /** The port that the server would have taken, had it been free. */
  busyPort: number | null;
  /** The id of the last offer that could not be opened. */
  unopened?: string | null;
  /** The events that select in a new session what is selected in this one. */
  view?: LinkEvent[];
};
