// Shares the screen between the tables, a page at a time when there are many.

import { el } from "../shared/dom.js";
import { placeholder } from "../sign/panels.js";
import { tile } from "./tile.js";

const MOST_ON_A_PAGE = 16;

function pageOf(tables, pagesTurned) {
  const pages = Math.ceil(tables.length / MOST_ON_A_PAGE);
  const size = Math.ceil(tables.length / pages);
  const first = (pagesTurned % pages) * size;
  return { shown: tables.slice(first, first + size), size };
}

function shape(count) {
  const wide = Math.ceil(Math.sqrt(count));
  const tall = count > 4 ? 2 : 1;
  return {
    "--wide-columns": wide,
    "--wide-rows": Math.ceil(count / wide),
    "--tall-columns": tall,
    "--tall-rows": Math.ceil(count / tall),
  };
}

export function tableGrid(tables, pagesTurned) {
  if (!tables.length) return el("main.tables", {}, placeholder("The tables open shortly"));
  const { shown, size } = pageOf(tables, pagesTurned);
  return el("main.tables", shape(size), shown.map(tile));
}
