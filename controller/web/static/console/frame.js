// The console's parts, in their places.

import { el } from "../shared/dom.js";
import { pairingForm } from "../shared/pairing.js";
import { controls, undoKey } from "./controls.js";
import { handBackKey, takeOverPanel } from "./demo.js";
import { key } from "./keys.js";
import { closeSheet, openSheet, screen } from "./screen.js";
import { calculatorSheet } from "./sheets/calculator.js";
import { showdownSheet } from "./sheets/showdown.js";
import { stage } from "./stage.js";

const TROUBLES = {
  cut_off: "Cut off from the table. Reconnecting by itself.",
  waiting: "Waiting for the table.",
  offline: "The table is offline.",
  stale: "The table is not responding.",
};

const dismissed = new Set();

function masthead(state, isDealing) {
  const [label, sheet] = state.blind_clock ? ["Judge", showdownSheet] : ["Pays", calculatorSheet];
  return el(
    "header.masthead",
    {},
    el("div", {}, el("p.label", {}, `Round ${state.round}`), el("h1", {}, state.name)),
    state.demo?.visitor && handBackKey(),
    isDealing && key(".key.small", { press: () => openSheet(sheet()), hotkey: "p" }, label),
  );
}

const refusal = () => screen.refusal && el("p.alert", { role: "alert" }, screen.refusal);

function notice({ id, text }) {
  const dismiss = key(".dismiss", { press: () => dismissed.add(id), "aria-label": "Dismiss" }, "×");
  return el("p.notice", { "data-key": id }, text, dismiss);
}

/** A notice that comes while a sheet is open is shown on it, or the sheet would cover it. */
function notices(state, isOnSheet) {
  const belongsOnSheet = (id) => Boolean(screen.sheet) && !screen.earlierNotices.includes(id);
  return state.notices
    .filter(({ id }) => !dismissed.has(id) && belongsOnSheet(id) === isOnSheet)
    .slice(isOnSheet ? -1 : -2)
    .map(notice);
}

function lines(state, condition) {
  const lasting = [
    state.test && "Self-test: this is not a real game.",
    ...screen.offlineDevices.map((name) => `${name} is offline. Carry on by hand.`),
    ...state.warnings,
  ];
  return el(
    "div.lines",
    { role: "status" },
    condition !== "live" && el("p.alert", {}, TROUBLES[condition], " This is not live."),
    !screen.sheet && refusal(),
    lasting.filter(Boolean).map((text) => el("p.notice", {}, text)),
    notices(state, false),
  );
}

function openedSheet(state) {
  const title = screen.sheet.title(state);
  return el(
    "div.scrim",
    {},
    el(
      "section.sheet",
      { role: "dialog", "aria-label": title },
      el(
        "header",
        {},
        el("h2", {}, title, screen.typed && el("kbd", {}, screen.typed)),
        !screen.sheet.isAside && undoKey(state, ".small"),
        key(".key.small", { press: closeSheet, hotkey: "Escape" }, "Close"),
      ),
      el("div.sheet-lines", { role: "status" }, refusal(), notices(state, true)),
      el("div.sheet-body", {}, screen.sheet.draw(state)),
    ),
  );
}

function controlsFor(state, paired) {
  const reload = () => location.reload();
  if (!paired) return el("div.controls", {}, pairingForm(reload));
  return state.demo?.visitor === false ? takeOverPanel() : controls(state);
}

export function consoleFrame(state, condition, paired) {
  const isLive = condition === "live";
  const isDealing = paired && state.demo?.visitor !== false;
  const hasSheet = isLive && isDealing && Boolean(screen.sheet);
  const [table, keys] = [stage(state, isDealing), controlsFor(state, paired)];
  table.inert = keys.inert = !isLive;
  return [
    el(
      "main.console",
      { "data-condition": condition, inert: hasSheet },
      masthead(state, isDealing && isLive),
      el("p.prompt", { "aria-live": "polite" }, state.question?.reason ?? state.prompt),
      lines(state, condition),
      table,
      keys,
    ),
    hasSheet && openedSheet(state),
  ];
}
