/** @import { Colour, Message, Send } from "./messages.js" */
import { css, exact, nameOf } from "./colours.js";
import { byId, make } from "./dom.js";

const sides = ["foreground", "background"];
const defaults = ["var(--ink)", "var(--paper)"];
const namedColours = 16;

/** The pen: its two colours and its brush. */
export class Palette {
  #send;
  /** @type {Colour[]} */
  #pen = [0, 0];
  /** @type {Colour[]} */
  #palette = [];

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {Message} message */
  update({ setup, pen, palette, brush, glyphs }) {
    // After a reconnection, the new editor takes up the colours that were in use.
    if (setup && this.#pen.some(Boolean)) this.#choose(0, this.#pen[0]);
    if (brush) byId("brush").textContent = brush;
    if (glyphs) {
      const buttons = [...glyphs].map((glyph, index) =>
        make("button", { onclick: () => this.#send("use", `glyph-${index + 1}`) }, glyph),
      );
      byId("glyphs").replaceChildren(...buttons);
    }
    if (!pen && !palette) return;
    this.#pen = pen ?? this.#pen;
    this.#palette = palette ?? this.#palette;
    byId("brush").style.color = this.#css(this.#pen[0], 0);
    byId("brush").style.background = this.#css(this.#pen[1], 1);
    for (const [side, id] of sides.entries()) byId(id).replaceChildren(...this.#swatches(side));
  }

  /**
   * @param {Colour} colour
   * @param {number} side
   */
  #css(colour, side) {
    return css(this.#palette[colour - 1] ?? colour, defaults[side]);
  }

  /** @param {number} side */
  #swatches(side) {
    const buttons = Array.from({ length: 1 + namedColours }, (_, colour) => {
      const title = `Colour ${nameOf(colour)}`;
      const button = make("button", {
        title,
        ariaPressed: String(colour === this.#pen[side]),
        onclick: () => this.#choose(side, colour),
      });
      button.style.background = this.#css(colour, side);
      return button;
    });
    const picker = make("input", {
      type: "color",
      value: css(this.#pen[side], "#808080"),
      title: "Any colour",
    });
    picker.onchange = () => this.#choose(side, exact + parseInt(picker.value.slice(1), 16));
    return [...buttons, make("label", {}, picker)];
  }

  /**
   * @param {number} side
   * @param {Colour} colour
   */
  #choose(side, colour) {
    this.#send("use", `colour ${this.#pen.with(side, colour).map(nameOf).join(" ")}`);
  }
}
