// Wheels seen from above, with the first segment at the top and an open middle for the result.

import { svg } from "../shared/dom.js";

const VIEW = { viewBox: "-100 -100 200 200", "aria-hidden": "true" };

function wedge(inner, outer, degrees) {
  const half = (degrees * Math.PI) / 360;
  const corner = (radius, side) =>
    `${(side * radius * Math.sin(half)).toFixed(2)} ${(-radius * Math.cos(half)).toFixed(2)}`;
  return (
    `M${corner(outer, -1)}A${outer} ${outer} 0 0 1 ${corner(outer, 1)}` +
    `L${corner(inner, 1)}A${inner} ${inner} 0 0 0 ${corner(inner, -1)}Z`
  );
}

/** Draws each of `items` upright at the top, and turns it to its place in the circle. */
function around(items, draw) {
  const degrees = 360 / items.length;
  return items.map((item, place) =>
    svg("g", { transform: `rotate(${(place * degrees).toFixed(2)})` }, draw(item, degrees)),
  );
}

/** The turning part of a roulette wheel, from the state's `board.pockets`. */
export function rouletteRotor(pockets) {
  return svg(
    "svg.rotor",
    VIEW,
    around(pockets, ({ stop, colour }, degrees) => [
      svg("path.rotor-segment", { d: wedge(64, 89, degrees), "data-colour": colour }),
      svg("text.rotor-number", { y: -78.5 }, stop),
    ]),
    svg("circle.rotor-pockets", { r: 69.5 }),
    svg("circle.rotor-wire", { r: 75 }),
  );
}

/** The turning part of a money wheel, from its stops in order. */
export function moneyRotor(stops) {
  return svg(
    "svg.rotor",
    VIEW,
    around(stops, (stop, degrees) => [
      svg("path.rotor-segment", { d: wedge(64, 89, degrees), "data-symbol": stop }),
      svg("g", { transform: "translate(0 -81) scale(.085)" }, symbolShape(stop)),
      svg("circle.rotor-peg", { cy: -88.5, r: 0.9, transform: `rotate(${degrees / 2})` }),
    ]),
    svg("circle.rotor-wire", { r: 72 }),
  );
}

/** The fixed bowl round a rotor, studded with `studs` brass diamonds. */
export function wheelRim(studs) {
  return svg(
    "svg.rim",
    VIEW,
    svg("circle.rim-wood", { r: 94 }),
    svg("circle.rim-brass", { r: 99 }),
    svg("circle.rim-brass", { r: 89.4 }),
    around(Array.from({ length: studs }), () =>
      svg("path.rim-stud", { d: "M0-96l3.4 1.8L0-92.4l-3.4-1.8Z" }),
    ),
  );
}

/** The ball, lying in the top pocket. */
export const ball = () => svg("svg.ball", VIEW, svg("circle", { cy: -69.6, r: 3.9 }));

/** The flapper that points at the top stop. */
export const flapper = () =>
  svg("svg.flapper", VIEW, svg("path", { d: "M0-85.5-5-95a5.2 5.2 0 1 1 10 0Z" }));

const PICTURE_SYMBOLS = {
  joker:
    "M-30 26C-30 6-34-6-42-2l-5-3c6-20 28-18 36 2C-12-20-8-32 0-38 8-32 12-20 11-3c8-20 30-22 36-2l-5 3C34-6 30 6 30 26ZM-31 31h62v10h-62Z" +
    "M-45-2a6 6 0 1 1 0 12 6 6 0 0 1 0-12ZM45-2a6 6 0 1 1 0 12 6 6 0 0 1 0-12ZM0-49a6 6 0 1 1 0 12 6 6 0 0 1 0-12Z",
  flag: "M-36-44h8v88h-8ZM-23-38c22-12 38 12 64-2V6C15 20-1-4-23 8Z",
};

function symbolShape(stop) {
  return Object.hasOwn(PICTURE_SYMBOLS, stop)
    ? svg("path", { d: PICTURE_SYMBOLS[stop] })
    : svg("text.symbol-number", { y: 29 }, stop);
}

/** A money-wheel symbol, in the colour of the text around it. */
export function moneySymbol(stop) {
  return svg(
    "svg.symbol",
    { viewBox: "-50 -50 100 100", role: "img", "aria-label": stop },
    symbolShape(stop),
  );
}
