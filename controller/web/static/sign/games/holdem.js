import { amountText } from "../../shared/amounts.js";
import { el } from "../../shared/dom.js";
import { guidePanel } from "../guide.js";
import { fan, handNamed, handsOnShow, houseHand, seatRow, winnersWording } from "../hands.js";
import { markToken, recentPanel } from "../panels.js";
import { announcement } from "../result.js";

function potsLine({ pots, to_call }) {
  const sidePots = pots.slice(1).map(({ amount }) => amountText(amount));
  return [
    Number(to_call) > 0 && `${amountText(to_call)} to call`,
    sidePots.length > 0 && `Side pots ${sidePots.join(", ")}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function inPlay({ board, turn }) {
  if (!Number(board.pot)) return { word: board.street ?? "Cards are out" };
  return {
    above: [board.street, "Pot"].filter(Boolean).join(" · "),
    word: amountText(board.pot),
    below: [turn && `Seat ${turn}`, potsLine(board)].filter(Boolean).join(" · "),
  };
}

function seats(state) {
  const { button, bets } = state.board;
  return seatRow(state, {
    badge: ({ seat }) =>
      seat === button && el("span.button", { role: "img", "aria-label": "dealer button" }, "D"),
    notes: ({ seat, stack }) =>
      [
        Number(bets[seat]) > 0 && `Bet ${amountText(bets[seat])}`,
        stack != null && `Stack ${amountText(stack)}`,
      ].filter(Boolean),
  });
}

export const holdem = {
  layout: "card-table",
  token: markToken,
  picture: ({ hands }) => fan(handNamed(hands, "Board")?.cards ?? [], 5),
  draw: (state) => [
    announcement(state, { settled: winnersWording, inPlay }),
    houseHand("Board", handNamed(handsOnShow(state), "Board"), 5),
    guidePanel(state.guide),
    seats(state),
    recentPanel(state, markToken, "Last hands"),
  ],
};
