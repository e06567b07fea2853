/** @import { Clipboard } from "./clipboard.js" */
/** @import { Message, Send } from "./messages.js" */
/** @import { View } from "./view.js" */
import { all, byId, isTouch } from "./dom.js";
import { isEditingKey, nameOf } from "./keys.js";

// A phone's keyboard reports Backspace only if there is something to delete.
const padding = " ".repeat(64);

/** @type {Record<string, number>} */
const zoomKeys = { "Ctrl-=": 1, "Ctrl-+": 1, "Ctrl--": -1, "Ctrl-0": 0 };

/** Takes keys, and text from any input method, through a text area that lies unseen at the cursor. */
export class Keyboard {
  #field = byId("typing", HTMLTextAreaElement);
  #send;
  #clipboard;
  #view;
  /** @type {Record<string, string>} */
  #actions = {};

  /**
   * @param {Send} send
   * @param {Clipboard} clipboard
   * @param {View} view
   */
  constructor(send, clipboard, view) {
    this.#send = send;
    this.#clipboard = clipboard;
    this.#view = view;
    const field = this.#field;
    field.onfocus = () => this.#reset();
    field.onkeydown = (event) => this.#press(event);
    field.addEventListener("input", (event) => event instanceof InputEvent && this.#input(event));
    field.addEventListener(
      "compositionupdate",
      (event) => (byId("composing").textContent = event.data),
    );
    field.addEventListener("compositionend", (event) => {
      byId("composing").textContent = "";
      send("text", event.data);
    });
    // A tablet may have a real keyboard, and then nothing has asked for the focus yet.
    document.body.addEventListener("keydown", (event) => {
      if (event.target !== document.body) return;
      field.focus();
      this.#press(event);
    });
    byId("keyboard").onclick = () =>
      document.activeElement === field ? field.blur() : field.focus();
    // A click on a button leaves the focus, and a phone's keyboard, where they are.
    for (const area of all("header, nav, footer, #stage, .menu, #palette")) {
      area.onmousedown = (event) =>
        event.target instanceof HTMLInputElement || event.preventDefault();
    }
  }

  /** @param {Message} message */
  update({ setup }) {
    if (!setup) return;
    this.#actions = setup.keys;
    // After a reconnection, the rest of a chat message must not land on the canvas.
    if (document.activeElement !== byId("words")) this.focus();
  }

  /** On a phone that would raise the keyboard, which is left to its button. */
  focus() {
    if (!isTouch()) this.#field.focus({ preventScroll: true });
  }

  /** Makes an input method give up the syllable that it holds, before the cursor leaves it. */
  finishComposing() {
    if (!byId("composing").textContent) return;
    this.#field.blur();
    this.#field.focus({ preventScroll: true });
  }

  #reset() {
    this.#field.value = padding;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    // Safari ends a composition just before the key that ended it, which keeps this code.
    const composingCode = 229;
    const key = event.isComposing || event.keyCode === composingCode ? undefined : nameOf(event);
    // Pasting comes as an event of its own, with the text.
    if (!key || key === "Ctrl-V" || key === "Shift-Insert") return;
    if (key in zoomKeys) {
      this.#view.step(zoomKeys[key]);
    } else if (key in this.#actions || isEditingKey(key)) {
      if (key === "Ctrl-C" || key === "Ctrl-X") this.#clipboard.expectCopy();
      this.#send("key", key);
    } else {
      return;
    }
    event.preventDefault();
    this.#reset();
  }

  /** @param {InputEvent} event */
  #input({ inputType, data, isComposing }) {
    if (isComposing) return;
    if (inputType === "insertText" && data) this.#send("text", data);
    if (inputType === "insertLineBreak") this.#send("key", "Enter");
    if (inputType === "deleteContentBackward") this.#send("key", "Backspace");
    // What was typed stays for a while, since some keyboards build a syllable by replacing it.
    const { length } = this.#field.value;
    if (length < padding.length / 2 || (length > 16 * padding.length && data === " "))
      this.#reset();
  }
}
