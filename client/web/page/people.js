/** @import { Colour, Fields, Message, Send } from "./messages.js" */
import { css } from "./colours.js";
import { byId, isTouch, make } from "./dom.js";

const mostFaces = 5;

/**
 * @param {string} name
 * @param {Colour} colour
 */
function face(name, colour) {
  const element = make(
    "span",
    { className: "face", ariaHidden: "true" },
    [...name][0].toUpperCase(),
  );
  element.style.background = css(colour);
  return element;
}

/** Who is here, and the chat. */
export class People {
  #send;
  #closed;
  /** @type {Pick<Fields, "you" | "others" | "headCount">} */
  #state = { you: ["?", 0], others: [], headCount: 1 };

  /**
   * @param {Send} send
   * @param {() => void} closed Called when the keys belong to the canvas again.
   */
  constructor(send, closed) {
    this.#send = send;
    this.#closed = closed;
    const words = byId("words", HTMLInputElement);
    byId("open-chat").onclick = byId("close-chat").onclick = () => {
      this.#setOpen(byId("side").hidden === true);
      // On a phone that would raise the keyboard over the chat.
      if (!byId("side").hidden && !isTouch()) words.focus();
    };
    words.addEventListener("keydown", (event) => event.key === "Escape" && closed());
    byId("say").onsubmit = (event) => {
      event.preventDefault();
      if (document.body.matches(".cut-off")) return;
      if (words.value.trim()) send("say", words.value.trim().toWellFormed());
      words.value = "";
    };
  }

  /** @param {Message} message */
  update({ setup, you, others, headCount, chat, action }) {
    if (action === "people") this.#setOpen(byId("side").hidden === true);
    if (action === "chat") {
      this.#setOpen(true);
      byId("words").focus();
    }
    if (chat) {
      const lines = chat.map(([name, colour, text]) =>
        make(
          "li",
          {},
          face(name, colour),
          make("div", {}, make("b", {}, name), make("bdi", {}, text)),
        ),
      );
      byId("chat").replaceChildren(...lines);
      byId("chat").scrollTop = byId("chat").scrollHeight;
      if (!setup && byId("side").hidden) byId("open-chat").classList.add("unread");
    }
    if (!you && !others && !headCount) return;
    const before = this.#state;
    this.#state = {
      you: you ?? before.you,
      others: others ?? before.others,
      headCount: headCount ?? before.headCount,
    };
    this.#showPeople();
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    byId("side").hidden = !isOpen;
    byId("open-chat").ariaPressed = String(isOpen);
    byId("open-chat").classList.remove("unread");
    byId("chat").scrollTop = byId("chat").scrollHeight;
    if (!isOpen) this.#closed();
  }

  #showPeople() {
    const { you, others, headCount } = this.#state;
    const everyone = [
      { name: `${you[0]} (you)`, colour: you[1], onclick: () => byId("rename").click() },
      ...others.map(([name, colour, id]) => ({
        name,
        colour,
        onclick: () => this.#send("go", id),
      })),
    ];
    const faces = everyone
      .slice(0, mostFaces)
      .map(({ name, colour, onclick }) =>
        make("button", { title: name, onclick }, face(name, colour)),
      );
    const more = headCount - faces.length;
    if (more > 0)
      faces.push(
        make(
          "button",
          { onclick: () => this.#setOpen(true) },
          make("span", { className: "face" }, more < 10 ? `+${more}` : "…"),
        ),
      );
    byId("faces").replaceChildren(...faces);
    byId("people").replaceChildren(
      ...everyone.map(({ name, colour, onclick }) =>
        make("button", { onclick }, face(name, colour), name),
      ),
    );
    byId("head-count").textContent = String(Math.max(headCount, 1));
  }
}
