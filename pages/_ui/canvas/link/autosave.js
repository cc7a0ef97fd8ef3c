/**
 * Keeps the open document on the shelf, and decides what a page opens first.
 *
 * Two tabs never write over each other: a tab that changes a document which another tab has open,
 * or has changed, saves to a copy of its own.
 */

import { remember } from "./memory.js";
import * as shelf from "./shelf.js";

/** @typedef {{entry: Entry, network: string}} Copy */

class Autosave extends EventTarget {
  /** @type {"saved" | "saving" | "failed"} */
  state = "saving";
  /** @type {{open: OpenDocument, network: string} | undefined} what the server last sent */
  #latest;
  /** @type {Copy | undefined} what the shelf holds for the open document */
  #saved;
  /** The server's id for the document in `#saved`. It is new each time a document is opened. */
  #savedFor = "";
  /** @type {Map<string, Copy>} sent to the server to be opened, by their new ids */
  #offered = new Map();
  #openElsewhere = false;
  #queue = Promise.resolve();
  #tabs = new BroadcastChannel("bnviz");

  constructor() {
    super();
    this.#tabs.onmessage = ({ data }) => {
      if (data.opened && data.opened === this.id) this.#tabs.postMessage({ taken: this.id });
      if (data.taken && data.taken === this.id) this.#openElsewhere = true;
    };
  }

  /** The server's id for the open document. */
  get openId() {
    return this.#latest?.open.id;
  }

  /** The open document's name. */
  get title() {
    return this.#latest?.open.title ?? "";
  }

  /** The shelf's id for the open document. */
  get id() {
    return this.#saved?.entry.id;
  }

  /**
   * The fields of the Resume event that a new server session needs.
   * @param {Launch | null} launch the file named on the command line
   * @returns {Promise<{stored?: Stored, launch?: boolean, again?: boolean}>}
   */
  async resume(launch) {
    const seenHere =
      launch && remember("sessionStorage", "launch", launch.digest) === launch.digest;
    if (this.#latest) {
      const { open, network } = this.#latest;
      const { id, title, disposable } = open;
      return { stored: { id, title, disposable, text: network + open.work }, again: true };
    }
    const seenThisRun = launch && remember("localStorage", "launch", launch.run) === launch.run;
    if (launch && !seenHere && !seenThisRun) return { launch: true };
    try {
      const own = remember("sessionStorage", "document");
      const entries = await shelf.list();
      const entry =
        entries.find(({ id }) => id === own) ??
        entries.find(({ empty, disposable }) => !empty && !disposable) ??
        entries.find(({ empty }) => !empty);
      return entry ? { stored: await this.offer(entry.id) } : { launch: Boolean(launch) };
    } catch {
      return { launch: Boolean(launch) }; // the first save will report what is wrong with storage
    }
  }

  /**
   * Read a document from the shelf for the server to open.
   * @param {string} id
   * @returns {Promise<Stored | undefined>}
   */
  async offer(id) {
    await this.#queue;
    const copy = await shelf.read(id);
    if (!copy) return undefined;
    const opening = shelf.randomId();
    this.#offered.set(opening, copy);
    const { title, disposable, work } = copy.entry;
    return { id: opening, title, disposable, text: copy.network + work };
  }

  /**
   * @param {OpenDocument} open
   * @param {string} network
   */
  keep(open, network) {
    const before = this.#latest;
    this.#latest = { open, network };
    const same = before?.open.id === open.id && before.open.work === open.work;
    if (same && before.network === network) return;
    if (this.state === "saved") this.#report("saving");
    this.#queue = this.#queue
      .then(() => this.#save(open, network))
      .then(
        () => this.#report(this.#isSaved(this.#latest) ? "saved" : "saving"),
        () => this.#report("failed"),
      );
  }

  /** @param {{open: OpenDocument, network: string} | undefined} sent */
  #isSaved(sent) {
    const { entry, network } = this.#saved ?? {};
    return (
      sent?.open.id === this.#savedFor && sent.open.work === entry?.work && sent.network === network
    );
  }

  /**
   * @param {OpenDocument} open
   * @param {string} network
   */
  async #save(open, network) {
    if (open.id !== this.#savedFor) await this.#turnTo(open.id);
    if (!this.#isSaved({ open, network })) {
      const { title, summary, empty, disposable, work } = open;
      const stamp = shelf.randomId();
      const entry = {
        id: this.id ?? open.id,
        title,
        summary,
        empty,
        disposable,
        work,
        stamp,
        updated: Date.now(),
      };
      const changed = network !== this.#saved?.network;
      if (
        this.#openElsewhere ||
        !(await shelf.write(entry, this.#saved?.entry.stamp, network, changed))
      ) {
        entry.id = shelf.randomId();
        await shelf.write(entry, undefined, network, true);
        this.#openElsewhere = false;
        if (!this.#saved?.entry.disposable) this.dispatchEvent(new Event("copied"));
      }
      this.#saved = { entry, network };
    }
    remember("sessionStorage", "document", this.id);
  }

  /** @param {string} id */
  async #turnTo(id) {
    const left = this.#saved?.entry;
    this.#saved = this.#offered.get(id);
    this.#savedFor = id;
    this.#offered.delete(id);
    this.#openElsewhere = false;
    this.#tabs.postMessage({ opened: this.id });
    if (left?.disposable && left.id !== this.id) await shelf.remove(left);
  }

  /** @param {Autosave["state"]} state */
  #report(state) {
    this.state = state;
    this.dispatchEvent(new Event("change"));
  }
}

export const autosave = new Autosave();
