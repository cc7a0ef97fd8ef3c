/** What the browser stores. */

/** For each page's journal, the number of the last event that a document includes. */
type Progress = Record<string, number>;
/** A stored document, apart from its network's text. */
type Entry = OpenDocument & { stamp: string; updated: number; progress?: Progress };
/** A stored document on its way to the server. `source` is its id in the document store. */
type Offer = Required<events.Restore> & { source: string };
