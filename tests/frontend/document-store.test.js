import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { database, list, read, remove, write } from "../../frontend/channel/document-store.js";
import { clearStorage } from "./page.js";

const entry = (id, stamp, updated = 0) => ({ id, stamp, updated });

beforeEach(clearStorage);

test("documents are listed with the latest first", async () => {
  for (const each of [entry("a", "1", 5), entry("b", "1", 9), entry("c", "1", 7)])
    await write(each, undefined, "text", true);
  assert.deepEqual(
    (await list()).map(({ id }) => id),
    ["b", "c", "a"],
  );
});

test("a write is refused if another tab has written since", async () => {
  await write(entry("a", "1"), undefined, "first", true);
  assert.equal(await write(entry("a", "2"), "1", "second", true), true);
  assert.equal(await write(entry("a", "3"), "1", "third", true), false);
  assert.deepEqual(await read("a"), { entry: entry("a", "2"), network: "second" });
});

test("a network is written only if it has changed or is missing", async () => {
  await write(entry("a", "1"), undefined, "first", false);
  await write(entry("a", "2"), "1", "ignored", false);
  assert.deepEqual(await read("a"), { entry: entry("a", "2"), network: "first" });
});

test("a document that has changed since it was read is not removed", async () => {
  await write(entry("a", "2"), undefined, "text", true);
  await remove(entry("a", "1"));
  assert.ok(await read("a"));
  await remove(entry("a", "2"));
  assert.equal(await read("a"), undefined);
});

test("putting a document back never replaces a stored one", async () => {
  assert.equal(await write(entry("a", "1"), undefined, "first", true), true);
  assert.equal(await write(entry("a", "2"), undefined, "second", true), false);
  assert.equal((await read("a")).network, "first");
});

test("the store opens again after its connection has died", async () => {
  await write(entry("a", "1"), undefined, "text", true);
  await database.transact("readonly", async (entries) => entries.transaction.db.close());
  assert.equal((await read("a")).network, "text");
});
