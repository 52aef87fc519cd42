import { svg } from "../shared/dom.js";

// Pips by their place in a three-by-three grid, counted in reading order.
const PIPS = {
  1: [4],
  2: [2, 6],
  3: [2, 4, 6],
  4: [0, 2, 6, 8],
  5: [0, 2, 4, 6, 8],
  6: [0, 2, 3, 5, 6, 8],
};

const pip = (place) =>
  svg("circle.die-pip", { cx: 25 + 25 * (place % 3), cy: 25 + 25 * Math.floor(place / 3), r: 9.5 });

/** A red casino die showing `face`, from 1 to 6. */
export function die(face) {
  return svg(
    "svg.die",
    { viewBox: "0 0 100 100", role: "img", "aria-label": `die showing ${face}` },
    svg("rect.die-edge", { width: 100, height: 100, rx: 13 }),
    svg("rect.die-face", { x: 2, y: 1.5, width: 95, height: 94, rx: 11 }),
    svg("path.die-gleam", { d: "M13 1.5h73q6 0 9 5L4 91q-2-3-2-6.5v-72q0-11 11-11Z" }),
    PIPS[face].map(pip),
  );
}

/** The craps marker: white and ON while a point stands, else black and OFF. */
export function puck(on) {
  return svg(
    "svg.puck",
    { viewBox: "0 0 100 100", role: "img", "aria-label": on ? "on" : "off", "data-on": on },
    svg("circle.puck-body", { cx: 50, cy: 50, r: 48 }),
    svg("circle.puck-ring", { cx: 50, cy: 50, r: 40 }),
    svg("text", { x: 50, y: 62 }, on ? "ON" : "OFF"),
  );
}
