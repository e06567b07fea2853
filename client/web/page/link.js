/** @import { Message } from "./messages.js" */

// A quiet link is tried now and then, which also keeps a proxy from closing it.
const idleTime = 50_000;
const timeUntilPing = 1500;
const timeUntilDead = 6000;
// The answer to a ping waits behind a file.
const timeForFile = 300_000;
const firstPause = 250;
const longestPause = 4000;

/**
 * @typedef {object} Handlers
 * @property {() => void} opened
 * @property {(message: Message) => void} received
 * @property {(file: Blob) => void} downloaded
 * @property {() => void} lost
 */

class Timer {
  #id = 0;

  /**
   * It does nothing if the timer is running already.
   * @param {number} milliseconds
   * @param {() => void} action
   */
  start(milliseconds, action) {
    this.#id ||= setTimeout(() => {
      this.#id = 0;
      action();
    }, milliseconds);
  }

  stop() {
    clearTimeout(this.#id);
    this.#id = 0;
  }
}

/** The WebSocket to the gateway. It finds out when it is cut off, and dials again. */
export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  #handlers;
  #pause = firstPause;
  #timers = {
    idle: new Timer(),
    afterInput: new Timer(),
    answer: new Timer(),
    redial: new Timer(),
  };
  #isWaitingToDial = false;
  #expectsFile = false;

  /** @param {Handlers} handlers */
  constructor(handlers) {
    this.#handlers = handlers;
    const hurry = () => (this.#isWaitingToDial ? this.dial() : this.#ping());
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
    this.#timers.answer.start(timeUntilDead, () => this.#lose());
  }

  /** It stays closed until dial(). */
  hangUp() {
    for (const timer of Object.values(this.#timers)) timer.stop();
    this.#isWaitingToDial = this.#expectsFile = false;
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
    this.#expectsFile ||= kind === "download";
    // Not every input changes the screen, but a ping is always answered.
    this.#timers.afterInput.start(timeUntilPing, () => this.#ping());
  };

  #ping() {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send('["ping"]');
    this.#timers.answer.start(this.#expectsFile ? timeForFile : timeUntilDead, () => this.#lose());
  }

  /** @param {string | Blob} data */
  #receive(data) {
    this.#timers.answer.stop();
    this.#timers.idle.stop();
    this.#timers.idle.start(idleTime, () => this.#ping());
    if (data instanceof Blob) {
      this.#expectsFile = false;
      return this.#handlers.downloaded(data);
    }
    /** @type {Message} */
    const message = JSON.parse(data);
    if (message.failed) this.#expectsFile = false;
    if (message.setup) this.#pause = firstPause;
    this.#handlers.received(message);
  }

  #lose() {
    this.hangUp();
    this.#isWaitingToDial = true;
    // The spread keeps a crowd from coming back all at once.
    this.#timers.redial.start(this.#pause * (0.5 + Math.random()), () => this.dial());
    this.#pause = Math.min(2 * this.#pause, longestPause);
    this.#handlers.lost();
  }
}
