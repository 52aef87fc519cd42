// Blackjack and Spanish 21.

import { guidePanel } from "../guide.js";
import { fan, handNamed, handsOnShow, houseHand, seatRow } from "../hands.js";
import { markToken, recentPanel } from "../panels.js";
import { announcement } from "../result.js";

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
  return { word: "Cards are out" };
}

export const blackjack = {
  layout: "card-table",
  token: markToken,
  picture: ({ hands }) => fan(handNamed(hands, "Dealer")?.cards ?? []),
  draw: (state) => [
    announcement(state, { settled, inPlay }),
    houseHand("Dealer", handNamed(handsOnShow(state), "Dealer"), 2),
    guidePanel(state.guide),
    seatRow(state),
    recentPanel(state, markToken, "Dealer’s last hands"),
  ],
};
