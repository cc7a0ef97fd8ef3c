/** A step's title and caption. */

import { html } from "../widgets/dom.js";

export class Headline {
  #title = html("h2");
  #words = html("p");
  element = html("div", { class: "headline", "aria-live": "polite" }, this.#title, this.#words);

  /**
   * @param {string} title
   * @param {string} words
   */
  say(title, words, warning = false) {
    this.#title.textContent = title;
    this.#words.textContent = words;
    this.element.classList.toggle("warning", warning);
  }
}
