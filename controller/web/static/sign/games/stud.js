// Caribbean Stud, Three Card Poker and Let It Ride.

import { guidePanel } from "../guide.js";
import { fan, handNamed, handsOnShow, houseHand, seatRow, winnersWording } from "../hands.js";
import { markToken, recentPanel } from "../panels.js";
import { announcement } from "../result.js";

const HOUSE_HANDS = {
  caribbean_stud: { name: "Dealer", places: 5 },
  three_card_poker: { name: "Dealer", places: 3 },
  let_it_ride: { name: "Board", places: 2 },
};

const inPlay = ({ expects }) => ({ word: expects === "card" ? "Cards are out" : "Make your move" });

export const stud = {
  layout: "card-table",
  token: markToken,
  picture: ({ hands }) => fan(hands.find((hand) => hand.seat === null)?.cards ?? []),
  draw(state) {
    const { name, places } = HOUSE_HANDS[state.game];
    return [
      announcement(state, { settled: winnersWording, inPlay }),
      houseHand(name, handNamed(handsOnShow(state), name), places),
      guidePanel(state.guide),
      seatRow(state),
      recentPanel(state, markToken),
    ];
  },
};
