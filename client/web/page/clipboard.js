/** @import { Message, Send } from "./messages.js" */
import { byId, make, toast } from "./dom.js";

const longestPaste = 256 * 1024;
const longestWait = 3000;

/**
 * Writes to the system's clipboard. If the browser wants a click for that, it offers a button.
 * @param {string} text
 */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const again = () =>
      navigator.clipboard.writeText(text).then(
        () => toast("Copied"),
        () => toast("The browser does not allow copying"),
      );
    toast("It is ready for the clipboard.", make("button", { onclick: again }, "Copy"));
    return false;
  }
}

/** Joins the editor's clipboard to the system's. */
export class Clipboard {
  #send;
  /** @type {string | undefined} */
  #copied;
  #hasDialog = false;
  /** @type {((text: string) => void) | undefined} */
  #deliver;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    byId("typing").onpaste = (event) => {
      event.preventDefault();
      this.#paste(event.clipboardData?.getData("text/plain") ?? "");
    };
    byId("paste").onclick = () =>
      navigator.clipboard.readText().then(
        (text) => this.#paste(text),
        () => send("use", "paste-clipboard"),
      );
  }

  /** Call it within the key press or the click. Safari allows no write that starts later. */
  expectCopy() {
    if (!globalThis.ClipboardItem) return;
    /** @type {string | undefined} */
    let delivered;
    /** @type {Promise<Blob>} */
    const content = new Promise((resolve, reject) => {
      this.#deliver = (text) => resolve(new Blob([(delivered = text)], { type: "text/plain" }));
      setTimeout(() => {
        this.#deliver = undefined;
        reject(new Error("nothing was copied"));
      }, longestWait);
    });
    navigator.clipboard
      .write([new ClipboardItem({ "text/plain": content })])
      .catch(() => (delivered ? copyText(delivered) : false));
  }

  /** @param {Message} message */
  update({ setup, clipboard, dialog }) {
    // A new connection has a new editor, which holds nothing yet.
    if (setup) this.#copied = undefined;
    this.#hasDialog = dialog ?? this.#hasDialog;
    if (clipboard === undefined) return;
    this.#copied = this.#hasDialog ? undefined : clipboard;
    (this.#deliver ?? copyText)(clipboard);
    this.#deliver = undefined;
  }

  /** @param {string} text */
  #paste(text) {
    // The editor's own copy has the colours too.
    if (text.replaceAll("\r", "") === this.#copied && !this.#hasDialog)
      return this.#send("use", "paste-clipboard");
    if (new Blob([text]).size > longestPaste) return toast("A paste can have 256 KiB at most");
    this.#send("paste", text.toWellFormed());
  }
}
