/** Returns stored items to a new session, through a hidden uploader on the page. */

import { channel } from "../channel/channel.js";
import * as store from "./item-store.js";

const LOOK_AGAIN_MS = 50;

let latest = "";

/** @param {WantedItems | null} wanted `key` is the uploader's */
export async function handBack(wanted) {
  if ((wanted?.key ?? "") === latest) return;
  latest = wanted?.key ?? "";
  if (!wanted) return;
  const { key, digests } = wanted;
  const contents = await Promise.all(digests.map(readable));
  const lost = digests.filter((_, at) => !contents[at]);
  if (lost.length) return channel.post({ kind: "ItemsLost", digests: lost });
  const transfer = new DataTransfer();
  for (const [at, content] of contents.entries())
    if (content) transfer.items.add(new File([content], digests[at]));
  while (latest === key) {
    const input = document.querySelector(`.st-key-${key} input[type=file]:enabled`);
    if (input instanceof HTMLInputElement) {
      input.files = transfer.files;
      input.dispatchEvent(new Event("change", { bubbles: true }));
      return;
    }
    await new Promise((resolve) => setTimeout(resolve, LOOK_AGAIN_MS));
  }
}

/**
 * The stored item, unless it is gone or the disk no longer gives it.
 * @param {string} digest
 */
async function readable(digest) {
  try {
    const content = await store.read(digest);
    await content?.slice(-1).arrayBuffer();
    return content;
  } catch {
    return undefined;
  }
}
