/** @import { Message } from "./messages.js" */

// A quiet link is tried now and then, which also keeps a proxy from closing it.
const idleTime = 50_000;
const answerTime = 1500;
const timeUntilDead = 6000;
const firstPause = 250;
const longestPause = 4000;

/**
 * @typedef {object} Handlers
 * @property {() => void} opened
 * @property {(message: Message) => void} received
 * @property {(file: Blob) => void} downloaded
 * @property {() => void} lost
 */

/** The WebSocket to the gateway. It finds out when it is cut off, and dials again. */
export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  #handlers;
  #pause = firstPause;
  #timer = 0;
  #isAnswerDue = false;
  #isWaitingToDial = false;

  /** @param {Handlers} handlers */
  constructor(handlers) {
    this.#handlers = handlers;
    const hurry = () => (this.#isWaitingToDial ? this.dial() : this.send("ping"));
    addEventListener("online", hurry);
    addEventListener("offline", hurry);
    document.addEventListener("visibilitychange", hurry);
  }

  dial() {
    this.hangUp();
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}`);
    this.#socket = socket;
    socket.onopen = () => this.#handlers.opened();
    socket.onmessage = (event) => this.#receive(event.data);
    socket.onclose = () => this.#lose();
    this.#after(timeUntilDead, () => this.#lose());
  }

  /** It stays closed until dial(). */
  hangUp() {
    clearTimeout(this.#timer);
    this.#isAnswerDue = this.#isWaitingToDial = false;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /**
   * While the link is down, nothing is kept for later: a click would land on another picture.
   * @type {import("./messages.js").Send}
   */
  send = (kind, ...values) => {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify([kind, ...values]));
    if (this.#isAnswerDue) return;
    this.#isAnswerDue = true;
    this.#after(answerTime, () => {
      // Not every input changes the screen, but a ping is always answered.
      this.send("ping");
      this.#after(timeUntilDead, () => this.#lose());
    });
  };

  /** @param {string | Blob} data */
  #receive(data) {
    this.#isAnswerDue = false;
    this.#after(idleTime, () => this.send("ping"));
    if (data instanceof Blob) return this.#handlers.downloaded(data);
    /** @type {Message} */
    const message = JSON.parse(data);
    if (message.setup) this.#pause = firstPause;
    this.#handlers.received(message);
  }

  #lose() {
    this.hangUp();
    this.#isWaitingToDial = true;
    // The spread keeps a crowd from coming back all at once.
    this.#after(this.#pause * (0.5 + Math.random()), () => this.dial());
    this.#pause = Math.min(2 * this.#pause, longestPause);
    this.#handlers.lost();
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} action
   */
  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }
}
