/** @import { Message, Point, Send } from "./messages.js" */
/** @import { Screen } from "./screen.js" */
import { all, byId, setMode } from "./dom.js";
import { recall, remember } from "./memory.js";

// A cell's width, in CSS pixels.
const smallest = 4;
const largest = 32;
const largestInGame = 14;
const usual = matchMedia("(max-width: 640px)").matches ? 8 : 9;

/** The zoom, the theme, and how many cells fit the window. */
export class View {
  #screen;
  #send;
  #zoomed = Number(recall("cell")) || usual;
  /** @type {Point[]} */
  #snugScreens = [];
  #sentSize = "";
  #systemIsDark = matchMedia("(prefers-color-scheme: dark)");

  /**
   * @param {Screen} screen
   * @param {Send} send
   */
  constructor(screen, send) {
    this.#screen = screen;
    this.#send = send;
    new ResizeObserver(() => this.#fit()).observe(byId("sheet"));
    this.#watchDensity();
    // Safari lays its keyboard over the page, and does not resize it.
    visualViewport?.addEventListener("resize", () => {
      if (visualViewport?.scale !== 1) return;
      document.body.style.height = `${visualViewport.height}px`;
      scrollTo(0, 0);
    });
    for (const button of all("[data-zoom]"))
      button.onclick = () => this.step(Number(button.dataset.zoom));
    this.#systemIsDark.onchange = () => this.#applyTheme();
    byId("theme").onclick = () => this.#switchTheme();
    this.#applyTheme();
    this.#fit();
  }

  get theme() {
    return recall("theme") || (this.#systemIsDark.matches ? "dark" : "light");
  }

  /** @returns {Point} */
  get size() {
    const { width, height } = byId("sheet").getBoundingClientRect();
    return [Math.floor(width / this.#screen.cell), Math.floor(height / (2 * this.#screen.cell))];
  }

  /** @param {Message} message */
  update({ setup, snugScreens }) {
    if (setup) this.#sentSize = "";
    if (!snugScreens) return;
    this.#snugScreens = snugScreens;
    setMode("game", snugScreens.length > 0);
    this.#fit();
  }

  /** @param {number} factor */
  zoomBy(factor) {
    this.#zoomed = Math.max(smallest, Math.min(this.#zoomed * factor, largest));
    remember("cell", String(this.#zoomed));
    this.#fit();
  }

  /** @param {number} direction 1 zooms in, -1 out, and 0 goes back to the usual size. */
  step(direction) {
    const now = Math.round(this.#zoomed);
    this.zoomBy((direction === 0 ? usual : now + direction * Math.ceil(now / 12)) / this.#zoomed);
  }

  #fit() {
    const { width, height } = byId("sheet").getBoundingClientRect();
    const fitting = this.#snugScreens.map(([columns, rows]) =>
      Math.min(width / columns, height / (2 * rows), largestInGame),
    );
    this.#screen.setCell(fitting.length > 0 ? Math.max(...fitting) : this.#zoomed);
    byId("zoom").textContent = `${Math.round((100 * this.#zoomed) / usual)}%`;
    if (this.#sentSize !== this.size.join()) this.#send("size", ...this.size);
    this.#sentSize = this.size.join();
  }

  /** The window may move to a screen with other pixels. */
  #watchDensity() {
    const changed = () => {
      this.#fit();
      this.#watchDensity();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, {
      once: true,
    });
  }

  #switchTheme() {
    const wantsDark = this.theme === "light";
    // Choosing the system's own theme goes back to following the system.
    remember("theme", wantsDark === this.#systemIsDark.matches ? "" : wantsDark ? "dark" : "light");
    this.#applyTheme();
  }

  #applyTheme() {
    document.documentElement.dataset.theme = this.theme;
    byId("theme").textContent = this.theme === "dark" ? "Light theme" : "Dark theme";
    this.#screen.repaint();
  }
}
