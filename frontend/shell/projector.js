/** Projector mode: full screen, with large type and no toolbars. */

import { remember } from "../channel/web-storage.js";

class Projector extends EventTarget {
  on = false;
  /** @type {HTMLElement | undefined} */
  #view;

  constructor() {
    super();
    this.#set(remember("sessionStorage", "projector") === "on");
    document.addEventListener("fullscreenchange", () => {
      if (!document.fullscreenElement) this.#set(false);
    });
  }

  toggle() {
    this.#set(!this.on);
    // Where the browser refuses the whole screen, the window will do.
    if (this.on) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  }

  /** @param {HTMLElement | undefined} view the page's main view, which the page's styles cannot reach */
  attach(view) {
    this.#view = view;
    view?.classList.toggle("projected", this.on);
  }

  /** @param {boolean} on */
  #set(on) {
    this.on = on;
    remember("sessionStorage", "projector", on ? "on" : "off");
    document.documentElement.toggleAttribute("data-projector", on);
    this.attach(this.#view);
    this.dispatchEvent(new Event("change"));
  }
}

export const projector = new Projector();
