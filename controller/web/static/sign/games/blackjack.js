// Blackjack and Spanish 21.

import { cardTable } from "./card-table.js";

// The mark of a round in which every hand had bust or made an unbeatable 21.
const NO_DRAW = "–";

function winnersLine(winners) {
  if (!winners.length) return "No seat wins";
  return winners.length === 1 ? `Seat ${winners[0]} wins` : `Seats ${winners.join(", ")} win`;
}

function settled({ headline, mark, outcome }) {
  const below = winnersLine(outcome.winners);
  if (mark !== NO_DRAW) return { above: headline, word: mark, below };
  return outcome.winners.length ? { above: headline, word: "21", below } : { word: headline };
}

function inPlay({ turn, hands }) {
  const active = hands.find((hand) => hand.active);
  const below = active?.says && `Has ${active.says}`;
  if (turn != null) return { above: "To play", word: `Seat ${turn}`, below };
  const dealerDraws =
    active?.name === "Dealer" && active.cards.filter(({ card }) => card).length > 1;
  return dealerDraws ? { above: "To play", word: "Dealer", below } : { word: "Cards are out" };
}

export const blackjack = cardTable({ house: "Dealer", places: 2, words: { settled, inPlay } });
