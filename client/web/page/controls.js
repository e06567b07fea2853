/** @import { Clipboard } from "./clipboard.js" */
/** @import { Fields, Message, Send, Setup } from "./messages.js" */
import { all, byId, icon, isTouch, make, setMode } from "./dom.js";
import { label } from "./keys.js";

/** The tool bar, the offers and the status line, in place of the editor's own bars. */
export class Controls {
  #send;
  #clipboard;
  /** @type {Pick<Fields, "tool" | "offers" | "dialog">} */
  #state = { tool: ["", ""], offers: [], dialog: false };

  /**
   * @param {Send} send
   * @param {Clipboard} clipboard
   */
  constructor(send, clipboard) {
    this.#send = send;
    this.#clipboard = clipboard;
    for (const button of all("[data-use]"))
      button.onclick = () => this.#use(button.dataset.use ?? "");
    for (const menu of all(".menu")) menu.onclick = () => menu.hidePopover();
  }

  /** @param {Message} message */
  update({ setup, title, tool, offers, dialog, message, saved, place, viewOnly }) {
    const before = this.#state;
    if (setup) this.#build(setup);
    // After a reconnection, the new editor takes up the tool that was in use.
    if (setup && tool && before.tool[0] && before.tool[0] !== tool[0])
      this.#send("use", before.tool[0]);
    if (title) showTitle(title);
    if (message) showMessage(message);
    if (saved) showStatus("saved", saved);
    if (place) byId("place").textContent = `${place[0] + 1}, ${place[1] + 1}`;
    if (viewOnly !== undefined) {
      setMode("view-only", viewOnly);
      byId("view-only").hidden = !viewOnly;
    }
    if (!tool && !offers && dialog === undefined) return;
    this.#state = {
      tool: tool ?? before.tool,
      offers: offers ?? before.offers,
      dialog: dialog ?? before.dialog,
    };
    this.#showChoices();
  }

  /** @param {Setup} setup */
  #build({ tools, diagramTools, keys }) {
    const buttons = tools.map(([name, key, summary]) => {
      const onclick = () => this.#send("use", name);
      return make(
        "button",
        { name, ariaLabel: name, title: `${summary} (${label(key)})`, onclick },
        icon(name),
      );
    });
    byId("tool-list").replaceChildren(
      make("hr", {}),
      ...buttons.slice(0, diagramTools),
      make("hr", {}),
      ...buttons.slice(diagramTools),
    );
    for (const button of all("[data-use], [data-key-of]")) {
      const key = Object.keys(keys).find(
        (each) => keys[each] === (button.dataset.use ?? button.dataset.keyOf),
      );
      if (!key) continue;
      button.querySelector("kbd")?.remove();
      if (button.ariaLabel) button.title = `${button.ariaLabel} (${label(key)})`;
      else button.append(make("kbd", {}, label(key)));
    }
  }

  #showChoices() {
    const { tool, offers, dialog } = this.#state;
    setMode("dialog", dialog);
    setMode("text-tool", tool[0] === "Text");
    for (const button of byId("tool-list").querySelectorAll("button"))
      button.ariaPressed = String(button.name === tool[0]);
    const buttons = [];
    if (dialog) {
      buttons.push(
        make("button", { title: "Esc", onclick: () => this.#send("key", "Esc") }, "Close"),
      );
    } else if (offers.length > 0) {
      buttons.push(
        ...offers.map((offer) =>
          make(
            "button",
            { onclick: () => this.#use(offer) },
            offer.replace("Tab: ", "Background: "),
          ),
        ),
      );
    } else if (tool[1]) {
      buttons.push(
        make(
          "button",
          { title: "The next style (Tab)", onclick: () => this.#send("use", tool[0]) },
          `Style: ${tool[1]}`,
        ),
      );
    }
    byId("offers").replaceChildren(...buttons);
  }

  /** @param {string} control */
  #use(control) {
    // Browsers allow these only within the click. The focus raises a phone's keyboard.
    if (["Copy", "Cut"].includes(control)) this.#clipboard.expectCopy();
    if (["Label", "credits", "find-words", "lettering", "menu", "prompt"].includes(control)) byId("typing").focus();
    this.#send("use", control);
  }
}

/** @param {[text: string, tone: string]} message */
function showMessage([text, tone]) {
  if (tone !== "faint") return showStatus("message", [text, tone]);
  // The editor's hints are about keys.
  const hint = isTouch()
    ? "One finger draws, or moves a box. Two pan and zoom."
    : label(text).replaceAll("  ", "  ·  ");
  showStatus("message", [hint, tone]);
}

/** @param {string} title */
export function showTitle(title) {
  byId("title").textContent = title;
  document.title = `${title} · Hanji`;
}

/**
 * @param {string} id
 * @param {[text: string, tone: string]} status
 */
export function showStatus(id, [text, tone]) {
  const element = byId(id);
  element.textContent = element.title = text;
  for (const each of ["good", "notice", "alarm"]) element.classList.toggle(each, each === tone);
}
