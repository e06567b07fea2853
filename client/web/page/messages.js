// What the gateway sends. A message has only the fields that have changed.

/** @typedef {[x: number, y: number]} Point */

/**
 * 0 is the default colour, 1 to 256 are the indexed ones, and 0x1rrggbb is an exact one.
 * @typedef {number} Colour
 */

/**
 * Cells in one style. A glyph of several code points comes in an array.
 * @typedef {[x: number, y: number, foreground: Colour, background: Colour, attributes: number,
 *   width: number, glyphs: string | string[]]} Run
 */

/**
 * A line or a block in a cell of 8 by 16. The corners of polygons are in hundredths.
 * @typedef {[boxes: number[][], polygons: Point[][], opacity: number]} Shape
 */

/**
 * @typedef {object} Setup
 * @property {number[]} colours The indexed ones, as 0xrrggbb.
 * @property {Record<string, Shape>} shapes
 * @property {[label: string, key: string, summary: string][]} tools
 * @property {number} diagramTools How many of the first tools are for diagrams.
 * @property {Record<string, string>} keys The action of each key.
 */

/**
 * @typedef {object} Ending
 * @property {string} cause
 * @property {boolean} mayPass Trying again later may work.
 * @property {boolean} forbidden
 * @property {number} unsaved Edits that may not have been saved.
 * @property {string} copy The picture as text, if there is no other way to get it now.
 */

/**
 * @typedef {object} Fields
 * @property {Setup} setup It comes with the first frame of each connection.
 * @property {[name: string, colour: Colour]} you
 * @property {Point} size The screen is blank again, with this many columns and rows.
 * @property {Run[]} cells
 * @property {Point | null} cursor On the screen.
 * @property {Point} place The cursor on the canvas.
 * @property {Point[]} snugScreens For a game: the screens that would just hold it.
 * @property {string} title
 * @property {[label: string, setting: string]} tool
 * @property {string[]} offers
 * @property {[foreground: Colour, background: Colour]} pen
 * @property {string} brush
 * @property {Colour[]} palette What the first 16 colours look like in this picture.
 * @property {string} glyphs
 * @property {[text: string, tone: string]} message
 * @property {[text: string, tone: string]} saved
 * @property {boolean} dialog
 * @property {[name: string, colour: Colour, id: number][]} others
 * @property {number} headCount
 * @property {[name: string, colour: Colour, text: string][]} chat
 * @property {boolean} viewOnly
 * @property {boolean} online Whether the gateway reaches the server.
 * @property {string} clipboard
 * @property {string} action One that the editor leaves to the page.
 * @property {string} askName What was wrong with the last name, if anything.
 * @property {string} failed Why a download, or a line of chat, has failed.
 * @property {Ending} ended
 */

/** @typedef {Partial<Fields>} Message */
/** @typedef {(kind: string, ...values: (string | number)[]) => void} Send */

export {};
