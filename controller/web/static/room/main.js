// The room's board, at /: every table at a glance.

import { el, patch } from "../shared/dom.js";
import { Feed } from "../shared/feed.js";
import { troubleBand } from "../sign/condition.js";
import { tableGrid } from "./grid.js";
import { roomMasthead } from "./masthead.js";

const PAGE_MS = 12_000;

const byId = new Intl.Collator("en", { numeric: true });
let pagesTurned = 0;
let drawPending = false;

function draw() {
  drawPending = false;
  const tables = [...feed.tables.values()]
    .filter((table) => table.state)
    .map(({ id, state }) => ({ id, state, condition: feed.condition(id) }))
    .sort((one, other) => byId.compare(one.id, other.id));
  patch(
    document.body,
    el(
      "div.screen.room",
      { "data-condition": feed.linked ? "live" : "cut_off" },
      roomMasthead(tables),
      tableGrid(tables, pagesTurned),
      !feed.linked && troubleBand("cut_off"),
    ),
  );
}

// A busy room sends many states between two frames.
function drawSoon() {
  if (!drawPending) requestAnimationFrame(draw);
  drawPending = true;
}

const feed = new Feed({ onChange: drawSoon });
setInterval(() => {
  pagesTurned += 1;
  drawSoon();
}, PAGE_MS);
