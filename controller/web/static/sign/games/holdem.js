import { amountText } from "../../shared/amounts.js";
import { el } from "../../shared/dom.js";
import { seatRow, winnersWording } from "../hands.js";
import { cardTable } from "./card-table.js";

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
    above: board.street ? `${board.street} · the pot is` : "The pot is",
    word: amountText(board.pot),
    below: [turn && `Seat ${turn} to act`, potsLine(board)].filter(Boolean).join(" · "),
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

export const holdem = cardTable({
  house: "Board",
  places: 5,
  words: { settled: winnersWording, inPlay },
  seats,
});
