import { wheelRim } from "../art/wheel.js";
import { el } from "../shared/dom.js";

/** A wheel round an announcement. At rest, the segment `top` of `segments` is at the top. */
export function wheelFace({ rotor, segments, top, turning, pointer, studs }, announcement) {
  const angle = `${(-360 * Math.max(0, top)) / segments}deg`;
  return el(
    "div.wheel-place",
    {},
    el(
      "div.wheel",
      { "data-turning": turning },
      el("div.wheel-turn", { "--angle": angle }, rotor),
      wheelRim(studs),
      announcement,
      pointer,
    ),
  );
}

export const isTurning = ({ motion, bets_open }) =>
  motion === "moving" || motion === "closing" || !bets_open;
