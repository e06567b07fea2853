/** @import { Colour } from "./messages.js" */

export const exact = 0x1000000;

/** @type {number[]} */
let indexed = [];

/** @param {number[]} colours */
export function setIndexedColours(colours) {
  indexed = colours;
}

/**
 * @param {Colour} colour
 * @param {string} fallback For the default colour.
 */
export function css(colour, fallback = "") {
  if (colour === 0) return fallback;
  const rgb = colour >= exact ? colour - exact : indexed[colour - 1];
  return `#${rgb.toString(16).padStart(6, "0")}`;
}

/** As a script writes it. @param {Colour} colour */
export function nameOf(colour) {
  return colour > 0 && colour < exact ? String(colour - 1) : css(colour, "default");
}
