import { suitMark } from "../art/card.js";
import { el } from "../shared/dom.js";

const ornament = (suits) =>
  el("span.ornament", { "aria-hidden": "true" }, [...suits].map(suitMark));

/** The night's name, as the tables that are live give it. */
export function roomMasthead(tables) {
  const named = tables.filter(({ state }) => state.event && typeof state.event === "string");
  const table = named.find(({ condition }) => condition === "live") ?? named[0];
  return el(
    "header.room-masthead",
    {},
    ornament("sh"),
    el("h1", {}, table?.state.event ?? "Tonight’s tables"),
    ornament("dc"),
  );
}
