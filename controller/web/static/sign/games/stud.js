import { winnersWording } from "../hands.js";
import { cardTable } from "./card-table.js";

const words = {
  settled: winnersWording,
  inPlay: ({ expects }) => ({ word: expects === "card" ? "Cards are out" : "Make your move" }),
};

export const caribbeanStud = cardTable({ house: "Dealer", places: 5, words });
export const threeCardPoker = cardTable({ house: "Dealer", places: 3, words });
export const letItRide = cardTable({ house: "Board", places: 2, words });
