/** Listening to things that outlive a view. */

/**
 * Listen for as long as `owner` is on the page.
 * @param {Element} owner
 * @param {EventTarget} target
 * @param {string} type
 * @param {(event: any) => void} handle
 * @param {boolean} capture
 */
export function listen(owner, target, type, handle, capture = false) {
  /** @param {Event} event */
  const listener = (event) =>
    owner.isConnected ? handle(event) : target.removeEventListener(type, listener, capture);
  target.addEventListener(type, listener, capture);
}
