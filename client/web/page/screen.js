/** @import { Colour, Message, Point, Shape } from "./messages.js" */
import { css } from "./colours.js";
import { byId, make } from "./dom.js";
import { pathOf } from "./shapes.js";

const attribute = { bold: 1, dim: 2, italic: 4, underline: 8, reverse: 32, strike: 64 };

/**
 * The right half of a wide glyph has a width of 0.
 * @typedef {{glyph: string, width: number, foreground: Colour, background: Colour, attributes: number}} Cell
 */

/** @type {Cell} */
const blank = { glyph: " ", width: 1, foreground: 0, background: 0, attributes: 0 };

/** The editor's cells, on a canvas with one of its pixels to each of the device's. */
export class Screen {
  #canvas = byId("screen", HTMLCanvasElement);
  #context = /** @type {CanvasRenderingContext2D} */ (
    this.#canvas.getContext("2d", { alpha: false })
  );
  /** @type {Cell[][]} */
  #rows = [];
  /** @type {Set<number>} */
  #staleRows = new Set();
  /** @type {Point | null} */
  #cursor = null;
  #cellWidth = 8;
  /** @type {Record<string, Shape>} */
  #shapes = {};
  /** @type {Map<string, Path2D>} */
  #paths = new Map();
  #isGame = false;
  #look = { ink: "", paper: "", fonts: "" };

  /** A cell's width in CSS pixels. */
  get cell() {
    return this.#cellWidth / devicePixelRatio;
  }

  /** @param {number} width It is rounded to the device's pixels. */
  setCell(width) {
    this.#cellWidth = Math.max(4, Math.floor(width * devicePixelRatio + 0.01));
    this.#paths.clear();
    this.repaint();
  }

  /**
   * The cell under a pointer. It may be one beyond the edge, which makes a drag scroll.
   * @param {{clientX: number, clientY: number}} pointer
   * @returns {Point}
   */
  cellAt({ clientX, clientY }) {
    const { left, top } = this.#canvas.getBoundingClientRect();
    const x = Math.floor((clientX - left) / this.cell);
    const y = Math.floor((clientY - top) / (2 * this.cell));
    return [
      Math.max(-1, Math.min(x, this.#rows[0]?.length ?? 0)),
      Math.max(-1, Math.min(y, this.#rows.length)),
    ];
  }

  /** @param {Message} message */
  update({ setup, size, cells = [], cursor, snugScreens }) {
    if (snugScreens) this.#isGame = snugScreens.length > 0;
    if (setup) this.#shapes = setup.shapes;
    if (size) {
      this.#rows = Array.from({ length: size[1] }, () => Array(size[0]).fill(blank));
      // Screen readers get the rows as text.
      this.#canvas.replaceChildren(...this.#rows.map(() => make("pre", {})));
    }
    for (const [start, y, foreground, background, attributes, width, glyphs] of cells) {
      let x = start;
      for (const glyph of glyphs) {
        this.#rows[y][x] = { glyph, width, foreground, background, attributes };
        if (width === 2) this.#rows[y][x + 1] = { ...blank, glyph: "", width: 0 };
        x += width;
      }
      if (this.#staleRows.size === 0) requestAnimationFrame(() => this.#drawStaleRows());
      this.#staleRows.add(y);
    }
    if (cursor !== undefined) this.#cursor = cursor;
    if (size) this.repaint();
    this.#placeCursor();
  }

  /** Takes the size and the theme afresh. */
  repaint() {
    const style = getComputedStyle(this.#canvas);
    this.#look = {
      ink: style.getPropertyValue("--ink"),
      paper: style.getPropertyValue("--paper"),
      fonts: style.fontFamily,
    };
    this.#canvas.width = (this.#rows[0]?.length ?? 0) * this.#cellWidth;
    this.#canvas.height = this.#rows.length * 2 * this.#cellWidth;
    this.#canvas.style.width = `${this.#canvas.width / devicePixelRatio}px`;
    this.#canvas.style.height = `${this.#canvas.height / devicePixelRatio}px`;
    this.#staleRows = new Set(this.#rows.keys());
    this.#drawStaleRows();
    this.#placeCursor();
  }

  #placeCursor() {
    const { style } = byId("sheet");
    style.setProperty("--cell", `${this.cell}px`);
    byId("cursor").hidden = !this.#cursor;
    if (!this.#cursor) return;
    style.setProperty("--cursor-left", `${this.#cursor[0] * this.cell}px`);
    style.setProperty("--cursor-top", `${this.#cursor[1] * 2 * this.cell}px`);
  }

  #drawStaleRows() {
    for (const y of this.#staleRows) this.#drawRow(y);
    this.#staleRows.clear();
  }

  /** @param {number} y */
  #drawRow(y) {
    const context = this.#context;
    const [width, height] = [this.#cellWidth, 2 * this.#cellWidth];
    const row = this.#rows[y];
    context.save();
    context.translate(0, y * height);
    context.beginPath();
    context.rect(0, 0, row.length * width, height);
    context.clip();
    context.fillStyle = this.#look.paper;
    context.fill();
    // All backgrounds come first, since a glyph may lean into the next cell.
    for (const [x, cell] of row.entries()) {
      const [, paper] = this.#coloursOf(cell);
      if (paper === this.#look.paper) continue;
      context.fillStyle = paper;
      context.fillRect(x * width, 0, cell.width * width, height);
    }
    context.textAlign = "center";
    let font = "";
    for (const [x, cell] of row.entries()) {
      if (cell.width === 0 || (cell.glyph === " " && cell.attributes === 0)) continue;
      const wanted = this.#fontOf(cell);
      if (wanted !== font) context.font = font = wanted;
      context.setTransform(1, 0, 0, 1, x * width, y * height);
      this.#drawGlyph(cell);
    }
    context.restore();
    this.#canvas.children[y].textContent = row.map((cell) => cell.glyph).join("");
  }

  /** The board leaves a blank on each side of a stone, so it can be wider than its cell. */
  #drawStone() {
    const width = this.#cellWidth;
    const offset = Math.round(width / 8) / 2;
    this.#context.beginPath();
    this.#context.arc(width / 2 - offset, width - offset, 0.78 * width, 0, 2 * Math.PI);
    this.#context.fill();
  }

  /** Its ink and its paper. @param {Cell} cell */
  #coloursOf({ foreground, background, attributes }) {
    const both = [css(foreground, this.#look.ink), css(background, this.#look.paper)];
    return attributes & attribute.reverse ? both.reverse() : both;
  }

  /** @param {Cell} cell */
  #fontOf({ attributes }) {
    // A monospaced font's glyphs are 0.6 of its size wide.
    const size = this.#cellWidth / 0.6;
    const slant = attributes & attribute.italic ? "italic" : "";
    const weight = attributes & attribute.bold ? "bold" : "";
    return `${slant} ${weight} ${size}px ${this.#look.fonts}`;
  }

  /**
   * @param {string} glyph
   * @param {number} width
   * @param {number} height
   */
  #drawText(glyph, width, height) {
    const context = this.#context;
    const baseline = Math.round(height * 0.76);
    // A Thai tone mark above a vowel is higher than the row, and would be cut off.
    const ascent = glyph.length > 1 ? context.measureText(glyph).actualBoundingBoxAscent : 0;
    const squeeze = baseline / Math.max(baseline, ascent);
    context.scale(1, squeeze);
    context.fillText(glyph, width / 2, baseline / squeeze, width * 1.05);
  }

  /** @param {Cell} cell */
  #drawGlyph(cell) {
    const context = this.#context;
    const [width, height] = [cell.width * this.#cellWidth, 2 * this.#cellWidth];
    const thickness = Math.max(1, Math.round(height / 16));
    const shape = this.#shapes[cell.glyph];
    [context.fillStyle] = this.#coloursOf(cell);
    context.globalAlpha = cell.attributes & attribute.dim ? 0.63 : 1;
    if (cell.attributes & attribute.underline)
      context.fillRect(0, height - 2 * thickness, width, thickness);
    if (cell.attributes & attribute.strike) context.fillRect(0, height / 2, width, thickness);
    if (this.#isGame && cell.background && "●○".includes(cell.glyph)) return this.#drawStone();
    if (!shape) return this.#drawText(cell.glyph, width, height);
    const path = this.#paths.get(cell.glyph) ?? pathOf(shape, this.#cellWidth);
    this.#paths.set(cell.glyph, path);
    context.globalAlpha *= shape[2] / 255;
    context.fill(path);
  }
}
