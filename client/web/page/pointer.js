/** @import { Point, Send } from "./messages.js" */
/** @import { Screen } from "./screen.js" */
/** @import { View } from "./view.js" */
import { byId } from "./dom.js";

// In pixels. A finger starts to draw only once it has moved, in case a second one is coming.
const slack = 8;
// Two fingers that pan never keep their distance exactly.
const pinchSlack = 30;

/** @typedef {{clientX: number, clientY: number}} Spot */

/** @param {Spot} a @param {Spot} b */
const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/** The mouse, a pen and fingers. One of them draws. Two fingers, or the wheel, pan and zoom. */
export class Pointer {
  #send;
  #screen;
  #view;
  /** @type {Map<number, Spot>} */
  #down = new Map();
  /** @type {"undecided" | "drawing" | "panning"} */
  #mode = "undecided";
  #button = "left";
  #lastCell = "";
  #pansWithOneFinger = false;
  /** The middle of the fingers and their distance, as far as the view has followed them. */
  #grasp = { clientX: 0, clientY: 0, span: 0 };
  #isPinching = false;
  /** What has been panned, and is less than a cell. */
  #rest = { x: 0, y: 0 };

  /**
   * @param {Send} send
   * @param {Screen} screen
   * @param {View} view
   * @param {() => void} touched Called before a press is sent.
   */
  constructor(send, screen, view, touched) {
    this.#send = send;
    this.#screen = screen;
    this.#view = view;
    const sheet = byId("sheet");
    sheet.oncontextmenu = (event) => event.preventDefault();
    sheet.onpointerdown = (event) => {
      touched();
      sheet.setPointerCapture(event.pointerId);
      this.#press(event);
    };
    sheet.onpointermove = (event) => this.#move(event);
    sheet.onpointerup = sheet.onpointercancel = (event) => this.#release(event);
    sheet.addEventListener("wheel", (event) => this.#turnWheel(event), { passive: false });
    byId("pan").onclick = () => {
      this.#pansWithOneFinger = !this.#pansWithOneFinger;
      byId("pan").ariaPressed = String(this.#pansWithOneFinger);
    };
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const [first] = this.#down.values();
    this.#down.set(event.pointerId, event);
    this.#grasp = this.#graspNow();
    this.#isPinching = false;
    if (first) {
      if (this.#mode === "drawing") this.#abandon(first);
      this.#mode = "panning";
      return;
    }
    // Shift adds a box to the selection, as the right button does.
    this.#button = event.button === 2 || event.shiftKey ? "right" : "left";
    const isFinger = event.pointerType === "touch";
    const onlyWatches = document.body.matches(".view-only:not(.game, .dialog)");
    const pans = event.button === 1 || (isFinger && (this.#pansWithOneFinger || onlyWatches));
    this.#mode = pans ? "panning" : "undecided";
    if (!pans && !isFinger) this.#startDrawing(event);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const before = this.#down.get(event.pointerId);
    if (!before) return;
    if (this.#mode === "undecided") {
      if (distance(before, event) < slack) return;
      this.#startDrawing(before);
    }
    this.#down.set(event.pointerId, event);
    if (this.#mode === "drawing") return this.#report("drag", event);
    // Each finger's move is an event of its own. Only together do they tell a pan from a pinch.
    requestAnimationFrame(() => this.#followFingers());
  }

  #graspNow() {
    const [one, other = one] = this.#down.values();
    return {
      clientX: (one.clientX + other.clientX) / 2,
      clientY: (one.clientY + other.clientY) / 2,
      span: distance(one, other),
    };
  }

  #followFingers() {
    if (this.#down.size === 0 || this.#mode !== "panning") return;
    const [before, now] = [this.#grasp, this.#graspNow()];
    this.#isPinching ||= Math.abs(now.span - before.span) > pinchSlack;
    const zooms = this.#isPinching && before.span > 0 && now.span > 0;
    this.#grasp = { ...now, span: zooms ? now.span : before.span };
    if (zooms) this.#zoomAround(now, now.span / before.span);
    this.#pan(now, before.clientX - now.clientX, before.clientY - now.clientY);
  }

  /**
   * @param {Spot} spot It stays over the same cell.
   * @param {number} factor
   */
  #zoomAround(spot, factor) {
    const before = this.#screen.cell;
    this.#view.zoomBy(factor);
    const growth = this.#screen.cell / before - 1;
    const { left, top } = byId("sheet").getBoundingClientRect();
    this.#pan(spot, (spot.clientX - left) * growth, (spot.clientY - top) * growth);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const last = this.#down.get(event.pointerId);
    if (!last) return;
    this.#followFingers();
    this.#down.delete(event.pointerId);
    if (this.#down.size > 0) this.#grasp = this.#graspNow();
    if (event.type === "pointercancel")
      return this.#mode === "drawing" ? this.#abandon(last) : undefined;
    if (this.#mode === "undecided") this.#startDrawing(last);
    if (this.#mode === "drawing") this.#report("release", last);
  }

  /** @param {Spot} spot */
  #startDrawing(spot) {
    this.#mode = "drawing";
    this.#report("press", spot);
  }

  /** @param {Spot} spot */
  #abandon(spot) {
    this.#send("key", "Esc");
    this.#report("release", spot);
  }

  /**
   * @param {"press" | "drag" | "release"} action
   * @param {Spot} spot
   */
  #report(action, spot) {
    const cell = this.#screen.cellAt(spot);
    if (action === "drag" && cell.join() === this.#lastCell) return;
    this.#lastCell = cell.join();
    this.#send("mouse", action, ...cell, this.#button);
  }

  /** @param {WheelEvent} event */
  #turnWheel(event) {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 2 * this.#screen.cell;
    const [x, y] = [event.deltaX * unit, event.deltaY * unit];
    // A pinch on a touchpad comes as the wheel with Ctrl.
    if (event.ctrlKey || event.metaKey)
      return this.#zoomAround(event, Math.exp(-Math.max(-15, Math.min(y, 15)) / 100));
    this.#pan(event, event.shiftKey ? x + y : x, event.shiftKey ? 0 : y);
  }

  /**
   * @param {Spot} spot
   * @param {number} x
   * @param {number} y
   */
  #pan(spot, x, y) {
    const across = this.#rest.x + x / this.#screen.cell;
    const down = this.#rest.y + y / (2 * this.#screen.cell);
    /** @type {Point} */
    const cells = [Math.trunc(across), Math.trunc(down)];
    this.#rest = { x: across % 1, y: down % 1 };
    if (cells.some(Boolean)) this.#send("scroll", ...this.#screen.cellAt(spot), ...cells);
  }
}
