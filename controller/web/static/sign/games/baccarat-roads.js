// The scoreboards of a shoe. Each is six rows deep, and shows its newest columns.

import { el, svg } from "../../shared/dom.js";

const ROWS = 6;
const CELL = 10;

export const SIDES = {
  player: { name: "Player", colour: "blue" },
  banker: { name: "Banker", colour: "red" },
  tie: { name: "Tie", colour: "green" },
};

function ruling(columns) {
  const across = Array.from({ length: ROWS + 1 }, (_, row) => `M0 ${row * CELL}h${columns * CELL}`);
  const down = Array.from({ length: columns + 1 }, (_, at) => `M${at * CELL} 0v${ROWS * CELL}`);
  return svg("path.ruling", { d: [...across, ...down].join("") });
}

function grid(area, title, columns, cells, drawMark) {
  const newest = cells.reduce((most, cell) => Math.max(most, cell.column), 0);
  const first = Math.max(0, newest + 1 - columns);
  const placed = (cell) =>
    svg(
      "g",
      {
        transform: `translate(${(Number(cell.column) - first + 0.5) * CELL} ${(Number(cell.row) + 0.5) * CELL})`,
        "data-colour": cell.colour,
      },
      drawMark(cell),
    );
  return el(
    `figure.road.${area}`,
    {},
    svg(
      "svg",
      { viewBox: `0 0 ${columns * CELL} ${ROWS * CELL}`, "aria-hidden": "true" },
      ruling(columns),
      cells.filter((cell) => cell.column >= first).map(placed),
    ),
    el("figcaption.label", {}, title),
  );
}

// Red marks are round and blue ones square or leaning the other way, so no road needs colour.
const outline = (selector, colour, reach) =>
  colour === "blue"
    ? svg(`rect.${selector}`, { x: -reach, y: -reach, width: 2 * reach, height: 2 * reach, rx: 1 })
    : svg(`circle.${selector}`, { r: reach + 0.3 });

const ring = ({ colour, ties }) => [
  outline("ring", colour, 3.3),
  ties > 0 && (ties > 1 ? svg("text.ties", { y: 2.1 }, ties) : svg("path.tie", { d: "M-4 4 4-4" })),
];
const dot = ({ colour }) => outline("dot", colour, 3.4);
const slash = ({ colour }) => svg("path.ring", { d: colour === "red" ? "M-3 3 3-3" : "M-3-3 3 3" });
const bead = ({ name }) => [svg("circle.bead", { r: 4.5 }), svg("text", { y: 2.2 }, name[0])];

export function beadPlate(coups) {
  const cells = coups.map((winner, coup) => ({
    column: Math.floor(coup / ROWS),
    row: coup % ROWS,
    ...SIDES[winner],
  }));
  return el("section.panel.beads", {}, grid("bead-plate", "Bead plate", 9, cells, bead));
}

export function roads({ big, big_eye, small, cockroach }) {
  return el(
    "section.panel.roads",
    {},
    grid("big", "Big road", 24, big, ring),
    grid("big-eye", "Big eye road", 15, big_eye, ring),
    grid("small", "Small road", 15, small, dot),
    grid("cockroach", "Cockroach road", 15, cockroach, slash),
  );
}
