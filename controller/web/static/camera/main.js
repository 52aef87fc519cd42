import { ask, Refusal, whenPaired } from "../shared/pairing.js";
import { showAlbum } from "./album.js";
import { editLandingArea } from "./landing-area.js";
import { showPreview } from "./preview.js";

const FRAME_MS = 300;
const ALBUM_MS = 2_000;

async function keepDoing(step, pauseMs, onFailure = () => {}) {
  for (;;) {
    // A page left open in a pocket must not cost the table its processor.
    if (!document.hidden) await step().catch(onFailure);
    await new Promise((resume) => setTimeout(resume, pauseMs));
  }
}

await whenPaired(document.querySelector("main"));
editLandingArea((await ask("/api/camera")).area);
document.querySelector("#setup").hidden = false;

keepDoing(
  async () => showPreview((await ask("/api/camera")).seen),
  FRAME_MS,
  (error) =>
    showPreview(null, error instanceof Refusal ? error.message : "The table is not answering"),
);
keepDoing(async () => showAlbum((await ask("/api/pictures")).pictures), ALBUM_MS);
