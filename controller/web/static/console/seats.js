// Who is dealt in. One press changes it, except while cards wait for several seats to be chosen.

import { el } from "../shared/dom.js";
import { key } from "./keys.js";
import { screen } from "./screen.js";
import { arrange } from "./table.js";

/** The choice so far, or the one that is on its way to the table. */
let draft = null;

/** The table would share the waiting cards out to the first seat that it heard of. */
export const isChoosingSeats = ({ waiting, unread, hands }) =>
  waiting > 0 && !unread && hands.every((hand) => hand.name === "Burnt");

const seatsIn = (state) => state.seats.filter((seat) => seat.in).map(({ seat }) => seat);

export function chosenSeats(state) {
  if (draft?.isHeld && !isChoosingSeats(state)) draft = null;
  return draft?.seats ?? seatsIn(state);
}

export async function confirmSeats(state) {
  const sent = (draft = { seats: chosenSeats(state) });
  await arrange({ type: "seats", in: sent.seats });
  if (draft === sent) draft = null;
  screen.redraw();
}

function toggle(state, seat) {
  const chosen = chosenSeats(state);
  const seats = chosen.includes(seat) ? chosen.filter((each) => each !== seat) : [...chosen, seat];
  draft = { seats: seats.sort((one, other) => one - other), isHeld: isChoosingSeats(state) };
  if (!draft.isHeld) confirmSeats(state);
}

/** A row of the table's seats, with the `lit` ones pressed in. */
export function seatRow(state, label, lit, press) {
  const seatKey = ({ seat }) =>
    key(
      ".seat",
      {
        press: () => press(seat),
        hotkey: seat <= 10 && `${seat % 10}`,
        "aria-label": `Seat ${seat}`,
        "aria-pressed": `${lit.includes(seat)}`,
      },
      seat,
    );
  return el("div.seat-row", { role: "group", "aria-label": label }, state.seats.map(seatKey));
}

export const seatStrip = (state) => [
  el("p.label", {}, "Seats in"),
  seatRow(state, "Seats in", chosenSeats(state), (seat) => toggle(state, seat)),
];
