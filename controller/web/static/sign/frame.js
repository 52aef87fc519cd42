// What every game's sign has round it: the masthead, the limits and the dealer's strip.

import { amountText } from "../shared/amounts.js";
import { timeLeft } from "../shared/blind-clock.js";
import { el } from "../shared/dom.js";
import { callLamp, troubleBand } from "./condition.js";
import { dealerStrip } from "./dealer-strip.js";
import { viewOf } from "./games/index.js";
import { spokenResult } from "./result.js";

const LONG_NAME = 18;

/** The line over a table's name, without the game when the name already says it. */
export function billing({ name, title }, event) {
  const namesGame = name.toLowerCase().includes(title.toLowerCase());
  return [event, !namesGame && title].filter(Boolean).join(" · ");
}

function limits({ guide, board, blind_clock: clock }) {
  const figures = [
    ["Small blind", board?.small_blind],
    ["Big blind", board?.big_blind],
    ["Ante", board?.ante],
    ["Minimum", !board?.big_blind && guide.min_bet],
    ["Maximum", guide.max_bet],
  ].filter(([, amount]) => Number(amount) > 0);
  const figure = (label, text) => el("div", {}, el("dt.label", {}, label), el("dd", {}, text));
  const isStarted = clock && (clock.running || clock.seconds_left < 60 * clock.minutes);
  return el(
    "dl.limits",
    {},
    isStarted && figure(clock.running ? "Blinds rise in" : "Clock paused", timeLeft(clock)),
    figures.length
      ? figures.map(([label, amount]) => figure(label, amountText(amount)))
      : figure("Stakes", "No limit"),
  );
}

function masthead(state, condition) {
  return el(
    "header.masthead",
    {},
    el(
      "div.titles",
      {},
      el("p.label", {}, billing(state, state.event)),
      el("h1", { "data-long": state.name.length > LONG_NAME }, state.name),
    ),
    callLamp(state, condition),
    limits(state),
  );
}

const testCard = () =>
  el("section.test-card", { role: "alert" }, el("h2", {}, "TEST"), el("p", {}, "Not a real game"));

export function tableSign(state, condition) {
  const view = viewOf(state.game);
  return el(
    "div.screen.sign",
    { "data-condition": condition },
    masthead(state, condition),
    el(
      "main.stage",
      { "data-layout": view.layout, "data-key": state.game },
      spokenResult(state),
      view.draw(state),
    ),
    dealerStrip(state),
    Boolean(state.test) && testCard(),
    troubleBand(condition),
  );
}

/** The sign of a table that has no state to draw. */
export function blankSign(id, condition) {
  return el(
    "main.screen.blank",
    { "data-condition": condition },
    el("h1", {}, id),
    troubleBand(condition),
  );
}
