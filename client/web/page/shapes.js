/** @import { Shape } from "./messages.js" */

/**
 * The pixel at which each of the `units` of a cell starts, along one side. The three units around
 * the middle hold the lines. They get equal widths, so that every line is as thick as the next.
 * @param {number} units
 * @param {number} pixels
 */
function stopsOf(units, pixels) {
  const middle = Math.ceil(pixels / 2);
  const thickness = Math.max(1, Math.round(pixels / units));
  return Array.from({ length: units + 1 }, (_, unit) => {
    const offset = unit - units / 2;
    const isAtLine = offset >= -2 && offset <= 1;
    return isAtLine ? middle + offset * thickness : Math.round((unit * pixels) / units);
  });
}

/**
 * @param {number[]} stops
 * @param {number} hundredths
 */
function between(stops, hundredths) {
  const unit = Math.max(0, Math.min(Math.floor(hundredths / 100), stops.length - 2));
  return stops[unit] + (hundredths / 100 - unit) * (stops[unit + 1] - stops[unit]);
}

/**
 * A line or a block on whole pixels, so that it meets its neighbours without a seam.
 * @param {Shape} shape
 * @param {number} cellWidth In the device's pixels. A cell is twice as high.
 */
export function pathOf([boxes, polygons], cellWidth) {
  const across = stopsOf(8, cellWidth);
  const down = stopsOf(16, 2 * cellWidth);
  const path = new Path2D();
  for (const [left, top, right, bottom] of boxes) {
    path.rect(across[left], down[top], across[right] - across[left], down[bottom] - down[top]);
  }
  for (const corners of polygons) {
    const polygon = new Path2D();
    for (const [x, y] of corners) polygon.lineTo(between(across, x), between(down, y));
    polygon.closePath();
    path.addPath(polygon);
  }
  return path;
}
