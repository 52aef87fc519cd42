// Putting a mishap right.

import { card, cardName } from "../../art/card.js";
import { el } from "../../shared/dom.js";
import { furnishings } from "../games.js";
import { key } from "../keys.js";
import { cardPad } from "../pads.js";
import { closeSheet, openSheet } from "../screen.js";
import { arrange, command, enter } from "../table.js";
import { landingSheet } from "./by-hand.js";

/** A repair reaches the round under way, or else the last, so it must not outlive that round. */
const roundInReach = ({ round, under_way }) => (under_way ? round : round - 1);
const outlives = (opened) => (state) => roundInReach(state) !== roundInReach(opened);

function repair(state, input) {
  command("input", { input }, { round: state.round, under_way: state.under_way });
  closeSheet();
}

function namingSheet(opened, title, input, moreKeys = () => null) {
  let shown = opened;
  const pad = cardPad((face) => repair(shown, { ...input, card: face }));
  return {
    title: () => title,
    isOver: outlives(opened),
    draw: (state) => [moreKeys((shown = state)), pad()],
  };
}

const missedCardSheet = (state, index) =>
  namingSheet(state, `Name the missed card ${index}`, { type: "insert", index });

export function cardRepairSheet(opened, index) {
  const { to, card: face } = opened.cards.find((each) => each.index === index);
  const otherMishaps = (state) =>
    el(
      "div.row.mishaps",
      {},
      card(face),
      key(
        ".key",
        { press: () => repair(state, { type: "discard", index }), hotkey: "x" },
        "Extra card: take it out",
      ),
      key(
        ".key",
        { press: () => openSheet(missedCardSheet(state, index)), hotkey: "m" },
        "One was missed before it",
      ),
    );
  return namingSheet(
    opened,
    `Card ${index}, ${to}: what is it?`,
    { type: "correct", index },
    otherMishaps,
  );
}

/** A card that opens its own repair. */
export function cardKey(state, { index, card: face }, { isDealing = true, typed }, caption) {
  const press = isDealing && (() => openSheet(cardRepairSheet(state, index)));
  const label = `Card ${index}, ${cardName(face)}`;
  return key(".card-key", { press, typed, "aria-label": label }, card(face), caption);
}

function cardsInOrder(state) {
  const inOrder = (each) => cardKey(state, each, { typed: each.index }, el("small", {}, each.to));
  return [
    el(
      "p.hint",
      {},
      state.cards.length
        ? "Tap a card that is wrong, extra or out of place."
        : "No card has been dealt.",
    ),
    el("div.card-order", {}, state.cards.map(inOrder)),
  ];
}

function closing(input) {
  return () => {
    enter(input);
    closeSheet();
  };
}

function voidKey(state) {
  const { entry } = furnishings(state);
  const call = entry === "card" ? "Misdeal" : `No ${entry}`;
  const label =
    state.under_way || !state.last ? call : `${call}: take back “${state.last.headline}”`;
  // While a question is open, "no roll" means that one and never the round before it.
  const press = state.can_void && !state.question && closing({ type: "void" });
  return key(".key.grave", { press, hotkey: "Delete" }, label);
}

function draw(state) {
  const { entry } = furnishings(state);
  if (entry === "card") {
    const shuffle = key(
      ".key",
      { press: state.can_shuffle && closing({ type: "shuffle" }) },
      "Shuffle",
    );
    return [cardsInOrder(state), el("div.row", {}, voidKey(state), shuffle)];
  }
  const send = (landing) => arrange({ type: "correct", ...landing });
  const press =
    state.last &&
    (() => openSheet(landingSheet(state, `“${state.last.headline}” was really`, send)));
  return [key(".key", { press, hotkey: "c" }, `Correct the last ${entry}`), voidKey(state)];
}

export const repairSheet = () => ({ title: () => "Fix", draw });
