// One table on the room's board. It links to the table's own sign.

import { card } from "../art/card.js";
import { el } from "../shared/dom.js";
import { callLamp } from "../sign/condition.js";
import { billing } from "../sign/frame.js";
import { viewOf } from "../sign/games/index.js";
import { recentList } from "../sign/panels.js";

function lastResult({ last, retracted }, view) {
  const standing = retracted == null ? last : null;
  const words = retracted == null ? "Come and play" : `Round ${retracted} withdrawn`;
  return el(
    "div.tile-result",
    { "data-key": [standing?.round, standing?.headline].join() },
    el(
      "div.tile-picture",
      { "aria-hidden": "true" },
      standing ? view.picture(standing) : card(null),
    ),
    el(
      "p.tile-headline",
      {},
      standing?.corrected && el("span.stamp", {}, "Corrected"),
      standing?.headline ?? words,
    ),
  );
}

function contents(state, condition) {
  const view = viewOf(state.game);
  return [
    el("div.tile-titles", {}, el("h2", {}, state.name), el("p.label", {}, billing(state))),
    callLamp(state, condition),
    lastResult(state, view),
    recentList(state.recent, view.token),
  ];
}

function frame(id, condition, children) {
  const href = `/sign/${encodeURIComponent(id.toWellFormed())}`;
  return el(
    "a.tile",
    { href, "data-key": id, "data-condition": condition },
    el("div.tile-parts", {}, children),
  );
}

export function tile({ id, state, condition }) {
  try {
    return frame(id, condition, contents(state, condition));
  } catch (problem) {
    console.warn("Cannot draw the state of", id, problem);
    const title = el("div.tile-titles", {}, el("h2", {}, id));
    return frame(id, "unreadable", [title, callLamp(state, "unreadable")]);
  }
}
