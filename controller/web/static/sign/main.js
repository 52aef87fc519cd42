// One table's sign, at /sign/<id>.

import { patch } from "../shared/dom.js";
import { Feed } from "../shared/feed.js";
import { blankSign, tableSign } from "./frame.js";
import { turnGuidePage } from "./guide.js";
import { RESULT_FONT } from "./result.js";

const GUIDE_PAGE_MS = 9_000;

const id = decodeURIComponent(location.pathname.split("/").findLast(Boolean));
let answeredNonce = null;

function answerSelfTest(nonce) {
  if (nonce == null || nonce === answeredNonce) return;
  answeredNonce = nonce;
  // The second callback runs only after the frame that holds the test card has been painted.
  requestAnimationFrame(() =>
    requestAnimationFrame(() => feed.send({ type: "drawn", table: id, nonce })),
  );
}

function draw() {
  const state = feed.tables.get(id)?.state;
  const condition = feed.condition(id);
  if (!state) return patch(document.body, blankSign(id, condition));
  try {
    patch(document.body, tableSign(state, condition));
    document.title = state.name;
    answerSelfTest(state.test?.nonce);
  } catch (problem) {
    console.warn("Cannot draw this table's state:", problem);
    patch(document.body, blankSign(id, "unreadable"));
  }
}

// A result is sized by measuring its letters. Without the font, the fallback's will do.
await Promise.allSettled([document.fonts.load(RESULT_FONT)]);
const feed = new Feed({ table: id, onChange: draw });
patch(document.body, blankSign(id, "waiting"));
setInterval(turnGuidePage, GUIDE_PAGE_MS);
