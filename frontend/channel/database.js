/** An IndexedDB database that is opened when needed, and again if the browser has closed it. */

/**
 * The result of a request.
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** It sends "close" when the browser ends the connection, as it does on clearing site data. */
export class Database extends EventTarget {
  /** @type {Promise<IDBDatabase> | undefined} */
  #connection;

  /**
   * @param {string} name
   * @param {Record<string, IDBObjectStoreParameters>} stores
   */
  constructor(name, stores) {
    super();
    this.name = name;
    this.stores = stores;
  }

  /**
   * Run `work` in one transaction, and resolve once that is committed. A connection can die
   * without a word, so a failure is tried once more on a new one.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(...stores: IDBObjectStore[]) => Promise<T>} work
   */
  async transact(mode, work) {
    const connection = this.#open();
    try {
      return await this.#run(await connection, mode, work);
    } catch {
      if (connection === this.#connection) this.#close();
      return this.#run(await this.#open(), mode, work);
    }
  }

  /**
   * @template T
   * @param {IDBDatabase} database
   * @param {IDBTransactionMode} mode
   * @param {(...stores: IDBObjectStore[]) => Promise<T>} work
   */
  async #run(database, mode, work) {
    const names = Object.keys(this.stores);
    const transaction = database.transaction(names, mode);
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const stores = names.map((name) => transaction.objectStore(name));
    const [result] = await Promise.all([work(...stores), committed]);
    return result;
  }

  #open() {
    this.#connection ??= this.#connect();
    return this.#connection;
  }

  async #connect() {
    const request = indexedDB.open(this.name, 1);
    request.onupgradeneeded = () => {
      for (const [name, options] of Object.entries(this.stores))
        request.result.createObjectStore(name, options);
    };
    const database = await answer(request);
    database.onclose = database.onversionchange = () => {
      database.close();
      this.#close();
      this.dispatchEvent(new Event("close"));
    };
    return database;
  }

  #close() {
    this.#connection?.then((database) => database.close()).catch(() => {});
    this.#connection = undefined;
  }
}
