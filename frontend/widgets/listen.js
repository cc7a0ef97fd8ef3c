/** Listening to things that outlive a view. */

/**
 * Listen for as long as `owner` is on the page.
 * @template {string} Type
 * @param {Element} owner
 * @param {EventTarget} target
 * @param {Type} type
 * @param {(event: Type extends keyof ChannelMessages ? CustomEvent<ChannelMessages[Type]> : any) => void} handle
 * @param {boolean} capture
 */
export function listen(owner, target, type, handle, capture = false) {
  /** @param {any} event */
  const listener = (event) =>
    owner.isConnected ? handle(event) : target.removeEventListener(type, listener, capture);
  target.addEventListener(type, listener, capture);
}
