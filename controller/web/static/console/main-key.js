// The one large key, which does the usual thing.

import { el } from "../shared/dom.js";
import { furnishings } from "./games.js";
import { key } from "./keys.js";
import { openSheet } from "./screen.js";
import { chosenSeats, confirmSeats, isChoosingSeats } from "./seats.js";
import { byHandSheet } from "./sheets/by-hand.js";
import { cardRepairSheet } from "./sheets/repair.js";
import { enter } from "./table.js";

const BY_HAND = { card: "Enter a card", spin: "Enter the spin", roll: "Enter the roll" };

const large = (press, label, caption, classes = "") =>
  key(
    `.key.main${classes}`,
    { press, hotkey: "Enter" },
    caption && el("small", {}, caption, " "),
    label,
  );

export function nextKey(state) {
  const caption =
    state.turn && state.hands.some((hand) => hand.active) ? ` · seat ${state.turn}` : "";
  // The table has its own guard against a double NEXT, and says so.
  const next = large(() => enter({ type: "next" }), state.next, `Next${caption}`);
  next.dataset.repeats = "";
  return next;
}

export function mainKey(state) {
  const guess = state.question?.guesses[0];
  if (guess) return large(() => enter(guess), guess.stop ?? guess.dice.join(" and "), "Accept");
  if (state.unread) {
    return large(() => openSheet(cardRepairSheet(state, state.unread)), "Name the card");
  }
  if (isChoosingSeats(state)) {
    const seats = chosenSeats(state);
    return seats.length
      ? large(() => confirmSeats(state), seats.join(", "), "Deal to seats")
      : large(null, "Tap each seat that is in", null, ".quiet");
  }
  if (state.next && !state.question) return nextKey(state);
  const label = BY_HAND[furnishings(state).entry];
  return large(() => openSheet(byHandSheet(state)), label, null, ".quiet");
}
