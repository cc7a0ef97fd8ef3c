/**
 * The Learn page's files, networks and results in the browser's IndexedDB, each under its digest.
 *
 * Each tab lists the items that it uses, and an item that no list has is deleted. So two tabs never
 * write over each other.
 */

import { answer, Database } from "../channel/database.js";

/** A tab cannot say that it has closed, so only the latest of the different lists are kept. */
const MOST_LISTS = 5;
const MOST_TABS = 100;

export const database = new Database("bnviz-learn", { tabs: { keyPath: "id" }, items: {} });

/**
 * Record the items that a tab uses. Returns those that are not stored yet.
 * @param {string} id the tab's
 * @param {string[]} digests
 */
export const use = (id, digests) =>
  database.transact("readwrite", async (tabs, items) => {
    if (digests.length) tabs.put({ id, digests, updated: Date.now() });
    else tabs.delete(id);
    /** @type {{id: string, digests: string[], updated: number}[]} */
    const all = (await answer(tabs.getAll())).sort((a, b) => b.updated - a.updated);
    const lists = [...new Set(all.map((tab) => String(tab.digests)))].slice(0, MOST_LISTS);
    const kept = all.filter((tab) => lists.includes(String(tab.digests))).slice(0, MOST_TABS);
    for (const tab of all) if (!kept.includes(tab)) tabs.delete(tab.id);
    const used = new Set(kept.flatMap((tab) => tab.digests));
    const stored = await answer(items.getAllKeys());
    for (const digest of stored) if (!used.has(String(digest))) items.delete(digest);
    return digests.filter((digest) => !stored.includes(digest));
  });

/**
 * @param {string} digest
 * @param {Blob} content
 */
export const write = (digest, content) =>
  database.transact("readwrite", (_, items) => answer(items.put(content, digest)));

/**
 * @param {string} digest
 * @returns {Promise<Blob | undefined>}
 */
export const read = (digest) =>
  database.transact("readonly", (_, items) => answer(items.get(digest)));

export const clear = () =>
  database.transact("readwrite", async (tabs, items) => {
    tabs.clear();
    items.clear();
  });
