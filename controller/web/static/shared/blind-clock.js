// Hold'em's blind clock, as the console and the sign both word it.

import { amountText } from "./amounts.js";

export const blindsText = (blinds) => blinds.map(amountText).join(" / ");

export const timeLeft = ({ seconds_left: left }) =>
  `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
