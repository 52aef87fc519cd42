// The guests' choices, from the state's `actions`.

import { el } from "../shared/dom.js";
import { key } from "./keys.js";
import { openSheet } from "./screen.js";
import { amountSheet } from "./sheets/amount.js";
import { enter } from "./table.js";

const act = ({ action, seat }, amount) => enter({ type: "act", action, seat, amount });
const hasRange = ({ min, max }) => min !== null && min !== max;
const needsAmount = (offer) => offer.action === "raise" && offer.min !== null;

function askAmount(state, offer, title) {
  const isOver = (now) => now.prompt !== state.prompt;
  openSheet(amountSheet({ ...offer, title, isOver, confirm: (amount) => act(offer, amount) }));
}

function soleOffer(state, offer) {
  const { label, seat } = offer;
  const asks = (words) => () => askAmount(state, offer, `Seat ${seat}: ${words.toLowerCase()}`);
  if (needsAmount(offer)) return key(".key", { press: asks(`${label} to`) }, label);
  return [
    key(".key", { press: () => act(offer) }, label),
    hasRange(offer) && key(".key", { press: asks(`${label} for`) }, `${label} for less`),
  ];
}

function offerToSeats(group) {
  const seatKey = (offer) =>
    key(
      ".key",
      { press: () => act(offer), "aria-label": `${offer.label} seat ${offer.seat}` },
      offer.seat,
    );
  return el("div.row.offer", {}, el("p.label", {}, group[0].label), group.map(seatKey));
}

export function offers(state) {
  const usual = state.next?.toLowerCase().replaceAll(" ", "_");
  // The large key has the usual action, and the stakes sheet takes stakes down.
  const others = state.actions.filter(({ action, spot }) => action !== usual && !spot);
  const actions = [...new Set(others.map(({ action }) => action))];
  const groups = actions.map((action) => others.filter((offer) => offer.action === action));
  const inTurn = state.hands.some((hand) => hand.active);
  const isSole = (group) => inTurn || group[0].seat === null;
  const sole = groups.filter(isSole).map(([offer]) => soleOffer(state, offer));
  return el(
    "div.offers",
    {},
    groups.filter((group) => !isSole(group)).map(offerToSeats),
    sole.length > 0 && el("div.row", {}, sole),
  );
}
