// Shares the screen between the tables, a page at a time when there are many.

import { el } from "../shared/dom.js";
import { placeholder } from "../sign/panels.js";
import { tile } from "./tile.js";

const MOST_ON_A_PAGE = 16;

export function pageOf(tables, pagesTurned) {
  const pages = Math.ceil(tables.length / MOST_ON_A_PAGE);
  const size = Math.ceil(tables.length / pages);
  const first = (pagesTurned % pages) * size;
  return { shown: tables.slice(first, first + size), size };
}

function shape(count) {
  const rows = count > 12 ? 4 : count > 10 ? 3 : count > 3 ? 2 : 1;
  const columns = count > 4 ? 2 : 1;
  return {
    "--landscape-columns": Math.ceil(count / rows),
    "--landscape-rows": rows,
    "--portrait-columns": columns,
    "--portrait-rows": Math.ceil(count / columns),
  };
}

export function tableGrid(tables, pagesTurned) {
  if (!tables.length) return el("main.tables", {}, placeholder("The tables open shortly"));
  const { shown, size } = pageOf(tables, pagesTurned);
  return el("main.tables", shape(size), shown.map(tile));
}
