// For a game that is newer than this sign: only what every state has.

import { guidePanel } from "../guide.js";
import { markToken, recentPanel } from "../panels.js";
import { announcement } from "../result.js";

export const plain = {
  layout: "plain",
  token: markToken,
  picture: markToken,
  draw: (state) => [
    announcement(state, {
      settled: ({ mark, headline }) => ({ word: mark, below: headline }),
      inPlay: () => ({ word: "In play" }),
    }),
    guidePanel(state.guide),
    recentPanel(state, markToken, "Last rounds"),
  ],
};
