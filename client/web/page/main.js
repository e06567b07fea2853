/** @import { Ending, Message, Point } from "./messages.js" */
import { Clipboard, copyText } from "./clipboard.js";
import { setIndexedColours } from "./colours.js";
import { Controls, showStatus, showTitle } from "./controls.js";
import { all, byId, saveFile, sentence, setMode, toast } from "./dom.js";
import { ask, closeGate } from "./gate.js";
import { Keyboard } from "./keyboard.js";
import { Link } from "./link.js";
import { recall, remember, secret } from "./memory.js";
import { Palette } from "./palette.js";
import { People } from "./people.js";
import { Pointer } from "./pointer.js";
import { Screen } from "./screen.js";
import { View } from "./view.js";

const room = location.pathname.split("/").at(-1) ?? "";
let name = recall("name");
/** Where the cursor is, so that it is there again after a reconnection. @type {Point | []} */
let place = [];
/** Why the gateway has last closed the link, if it has said. */
let trouble = "";
/** The name of the file that is on its way. */
let download = "";

const link = new Link({
  opened: () =>
    link.send("hello", location.hash.slice(1, 100), secret(), name, ...view.size, ...place),
  received: take,
  downloaded(file) {
    saveFile(file, download);
    download = "";
  },
  lost() {
    download = "";
    setMode("cut-off", true);
    showStatus("saved", ["offline", "alarm"]);
    showBanner(
      `${trouble ? sentence(trouble) : "You are cut off."} Reconnecting… Until then you cannot draw.`,
    );
  },
});
const screen = new Screen();
const view = new View(screen, link.send);
const clipboard = new Clipboard(link.send);
const keyboard = new Keyboard(link.send, clipboard, view);
const parts = [
  screen,
  new Controls(link.send, clipboard),
  view,
  clipboard,
  keyboard,
  new Palette(link.send),
  new People(link.send, () => keyboard.focus()),
];
new Pointer(link.send, screen, view, () => {
  keyboard.finishComposing();
  keyboard.focus();
});

/** @param {string} words */
function showBanner(words) {
  byId("banner").textContent = words;
  byId("banner").hidden = !words;
}

/** @param {Message} message */
function take(message) {
  const { setup, you, online, askName, ended, action, failed } = message;
  if (setup) {
    setIndexedColours(setup.colours);
    trouble = "";
    closeGate();
    setMode("waiting", false);
    setMode("cut-off", false);
  }
  for (const part of parts) part.update(message);
  if (you) remember("name", (name = you[0]));
  place = message.place ?? place;
  if (online !== undefined)
    showBanner(online ? "" : "The server is out of reach. Your edits wait here until it is back.");
  if (action === "export") byId("downloads").showPopover();
  if (failed) {
    download = "";
    toast(sentence(failed));
  }
  if (askName !== undefined) askForName(askName);
  if (ended) end(ended);
}

/** @param {string} objection */
function askForName(objection) {
  showBanner("");
  ask({
    title: `Join ${room}`,
    words: objection
      ? `${sentence(objection)} Choose another.`
      : "What is your name? The others see it at your cursor.",
    field: { placeholder: "Your name" },
    go: ["Join", (answer) => link.send("name", answer)],
  });
}

/** Takes a link, an ssh line or an invite, and goes where it leads. @param {string} text */
function useInvite(text) {
  const found =
    /\/(?<room>[\w-]+)#(?<token>[\w-]{24})$/.exec(text) ??
    /(?<room>[\w-]{1,64})\.(?<token>[\w-]{24})@[^/]*$/.exec(text) ??
    /(?<token>[\w-]{24})\.[\w-]{24}@[^/]+\/(?<room>[\w-]+)/.exec(text);
  if (found?.groups) history.replaceState(null, "", `${found.groups.room}#${found.groups.token}`);
  location.reload();
}

/** @param {Ending} ending */
function end({ cause, mayPass, forbidden, unsaved, copy }) {
  if (mayPass) {
    trouble = cause;
    if (unsaved > 0) toast(`Edits that may not have been saved: ${unsaved}`);
    return;
  }
  link.hangUp();
  showBanner("");
  showStatus("saved", ["disconnected", "alarm"]);
  ask({
    title: document.body.matches(".waiting") ? `Cannot join ${room}` : "Disconnected",
    words:
      sentence(cause) + (unsaved > 0 ? ` Edits that may not have been saved: ${unsaved}.` : ""),
    field: forbidden ? { placeholder: "Paste an invite or a link", isOptional: true } : undefined,
    go: ["Join again", useInvite],
    other: copy
      ? ["Keep a copy of the picture", () => saveFile(new Blob([copy]), `${room}.txt`)]
      : undefined,
  });
}

byId("rename").onclick = () =>
  ask({
    title: "Your name",
    words: "Undo goes by the name, so your earlier steps stay with the old one.",
    field: { placeholder: "Your name", value: name },
    go: [
      "Change it",
      (answer) => {
        name = answer;
        link.dial();
      },
    ],
    other: ["Cancel", closeGate],
  });

for (const button of all("[data-download]")) {
  button.onclick = () => {
    const format = button.dataset.download ?? "";
    if (download || document.body.matches(".cut-off, .waiting"))
      return toast("Try again in a moment");
    download = `${byId("title").textContent?.replace(/\.\w+$/, "")}.${format}`;
    link.send("download", format, view.theme);
  };
}
for (const button of all("[data-share]")) {
  button.onclick = async () =>
    (await copyText(location.href)) && toast("Copied. Whoever has the link can do what you can.");
}
addEventListener("hashchange", () => location.reload());

showTitle(room);
link.dial();
