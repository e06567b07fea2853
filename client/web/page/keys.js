// Key presses by the names that the editor gives them.

export const isMac = /Mac|iPhone|iPad/.test(navigator.platform);

/** @type {Record<string, string>} */
const specialKeys = {
  Enter: "Enter",
  Tab: "Tab",
  Backspace: "Backspace",
  Escape: "Esc",
  Insert: "Insert",
  Delete: "Delete",
  ArrowUp: "Up",
  ArrowDown: "Down",
  ArrowLeft: "Left",
  ArrowRight: "Right",
  Home: "Home",
  End: "End",
  PageUp: "PgUp",
  PageDown: "PgDn",
};

/**
 * What the keys that are neither letters nor digits have on them, without Shift and with it.
 * @type {Record<string, string>}
 */
const punctuation = { Minus: "-_", Equal: "=+", Slash: "/?", Backslash: "\\|" };

/**
 * The character that names a key in a shortcut. Option on a Mac, or a layout that is not Latin,
 * types some other one, and then the key's place counts.
 * @param {KeyboardEvent} event
 */
function characterOf({ key, code, shiftKey }) {
  if (/^[ -~]$/.test(key)) return key;
  return /^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? punctuation[code]?.[Number(shiftKey)];
}

/**
 * Such as "Ctrl-Z" or "Shift-Up". Cmd counts as Ctrl. Nothing if the key types text.
 * @param {KeyboardEvent} event
 */
export function nameOf(event) {
  const hasCtrl = event.ctrlKey || (isMac && event.metaKey);
  const prefix = `${hasCtrl ? "Ctrl-" : ""}${event.altKey ? "Alt-" : ""}`;
  const shift = event.shiftKey ? "Shift-" : "";
  const special = /^F\d+$/.test(event.key) ? event.key : specialKeys[event.key];
  if (special) return prefix + shift + special;
  // Many layouts type @, | and brackets with AltGr, or with Option.
  const typesAscii = isMac && prefix === "Alt-" && /^[!-~]$/.test(event.key);
  if (!prefix || typesAscii || (!isMac && event.getModifierState("AltGraph"))) return undefined;
  const character = characterOf(event)?.toUpperCase();
  if (!character) return undefined;
  return (
    prefix + (/[A-Z]/.test(character) ? shift : "") + (character === " " ? "Space" : character)
  );
}

/** Whether the key moves or edits, whatever the keymap says. @param {string} name */
export function isEditingKey(name) {
  const isBrowsers = /Ctrl-.*(Tab|PgUp|PgDn)$|Alt-Tab$/.test(name);
  return !isBrowsers && Object.values(specialKeys).includes(name.split("-").at(-1) ?? "");
}

/** Writes the keys in a text as this system's users know them. @param {string} text */
export function label(text) {
  /** @type {Record<string, string>} */
  const symbols = { Ctrl: "⌘", Alt: "⌥", Shift: "⇧" };
  return text.replaceAll(/(Ctrl|Alt|Shift)-/g, (_, name) => (isMac ? symbols[name] : `${name}+`));
}
