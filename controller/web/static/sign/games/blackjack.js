// Blackjack and Spanish 21.

import { guidePanel } from "../guide.js";
import { fan, handNamed, handsOnShow, houseHand, seatRow } from "../hands.js";
import { markToken, recentPanel } from "../panels.js";
import { announcement } from "../result.js";

function winnersLine(winners) {
  if (!winners.length) return "No seat wins";
  return winners.length === 1 ? `Seat ${winners[0]} wins` : `Seats ${winners.join(", ")} win`;
}

const settled = ({ headline, mark, outcome }) => ({
  above: headline,
  word: mark,
  below: winnersLine(outcome.winners),
});

function inPlay({ turn, hands }) {
  const active = hands.find((hand) => hand.active);
  if (turn != null) return { above: "To play", word: `Seat ${turn}`, below: active?.says };
  if (active?.name === "Dealer") return { above: "To play", word: "Dealer", below: active.says };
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
