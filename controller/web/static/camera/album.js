// The pictures behind the latest throws, for settling a dispute.

import { el, patch } from "../shared/dom.js";
import { dealerFetch } from "../shared/pairing.js";

let sources = new Map();

/** An img cannot send the token, so the picture is fetched and inlined. */
async function inlined(path) {
  const reader = new FileReader();
  reader.readAsDataURL(await (await dealerFetch(path)).blob());
  return new Promise((resolve) => (reader.onload = () => resolve(reader.result)));
}

export async function showAlbum(pictures) {
  const withSource = async ({ path }) => [path, sources.get(path) ?? (await inlined(path))];
  sources = new Map(await Promise.all(pictures.map(withSource)));
  const items = pictures.map(({ path, round }) =>
    el("li", {}, el("img", { src: sources.get(path), alt: "" }), `Roll ${round}`),
  );
  patch(document.querySelector("#album"), items.length ? items : el("li", {}, "None yet"));
}
