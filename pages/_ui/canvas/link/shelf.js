/**
 * Documents in the browser's IndexedDB. An entry and its network's text are stored apart, so that
 * a click on a finding does not write a large network again.
 */

/** @type {Promise<IDBDatabase> | undefined} */
let database;

// crypto.randomUUID is missing on plain http, which is how a classroom server is often reached.
export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * Run `work` in one transaction, and resolve once that is committed.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(entries: IDBObjectStore, networks: IDBObjectStore) => Promise<T>} work
 */
async function transact(mode, work) {
  database ??= answer(
    Object.assign(indexedDB.open("bnviz", 1), {
      /** @this {IDBOpenDBRequest} */
      onupgradeneeded() {
        this.result.createObjectStore("entries", { keyPath: "id" });
        this.result.createObjectStore("networks");
      },
    }),
  );
  const transaction = (await database).transaction(["entries", "networks"], mode);
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const stores = [transaction.objectStore("entries"), transaction.objectStore("networks")];
  const [result] = await Promise.all([work(stores[0], stores[1]), committed]);
  return result;
}

/** @returns {Promise<Entry[]>} the latest first */
export const list = () =>
  transact("readonly", async (entries) =>
    (await answer(entries.getAll())).sort((a, b) => b.updated - a.updated),
  );

/**
 * @param {string} id
 * @returns {Promise<{entry: Entry, network: string} | undefined>}
 */
export const read = (id) =>
  transact("readonly", async (entries, networks) => {
    const [entry, network] = await Promise.all([answer(entries.get(id)), answer(networks.get(id))]);
    return entry && { entry, network };
  });

/**
 * Store an entry, unless another tab has written it since it bore `stamp`. Says whether it did.
 * @param {Entry} entry
 * @param {string | undefined} stamp
 * @param {string} network
 * @param {boolean} networkChanged
 */
export const write = (entry, stamp, network, networkChanged) =>
  transact("readwrite", async (entries, networks) => {
    /** @type {Entry | undefined} */
    const stored = await answer(entries.get(entry.id));
    if (stored && stored.stamp !== stamp) return false;
    entries.put(entry);
    if (networkChanged || !stored) networks.put(network, entry.id);
    return true;
  });

/**
 * Remove an entry, unless another tab has written it since it was read.
 * @param {Entry} entry
 */
export const remove = ({ id, stamp }) =>
  transact("readwrite", async (entries, networks) => {
    if ((await answer(entries.get(id)))?.stamp !== stamp) return;
    entries.delete(id);
    networks.delete(id);
  });
