import { amountText } from "../shared/amounts.js";
import { svg } from "../shared/dom.js";

const short = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 2 });

/** A chip from the state's `chips`. Its colour is any that CSS knows. */
export function chip({ value, colour }) {
  const label = short.format(value);
  return svg(
    "svg.chip",
    {
      viewBox: "0 0 100 100",
      role: "img",
      "aria-label": `${colour} chip worth ${amountText(value)}`,
      "--chip": CSS.supports("color", colour) ? colour : null,
    },
    svg("circle.chip-body", { cx: 50, cy: 50, r: 48.5 }),
    svg("circle.chip-spots", { cx: 50, cy: 50, r: 42.5, pathLength: 24 }),
    svg("circle.chip-inlay", { cx: 50, cy: 50, r: 32 }),
    svg("text", { x: 50, y: 50, "font-size": Math.min(42, 108 / label.length) }, label),
  );
}
