// What this browser remembers. Where storage is switched off, it lasts as long as the page.

/** @type {Map<string, string>} */
const held = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return held.get(key) ?? localStorage.getItem(`hanji.${key}`) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  held.set(key, value);
  try {
    localStorage.setItem(`hanji.${key}`, value);
  } catch {
    // It is still held above.
  }
}

/** What makes this browser the same person each time. */
export function secret() {
  if (!recall("secret")) remember("secret", crypto.getRandomValues(new Uint32Array(5)).join("-"));
  return recall("secret");
}
