import { lastTrick } from "../game/scene.js";
import { cardName, trickResult } from "../game/words.js";
import { cardFace } from "../ui/cards.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { nameTag } from "../ui/players.js";

export function showLastTrick(scene) {
  const trick = lastTrick(scene);
  const play = ({ seat, card }) =>
    h("li", { class: seat === trick.winner && "winner" },
      nameTag(scene, seat), cardFace(card), h("span", { class: "unseen" }, cardName(card)));
  openDialog({
    title: scene.tricks.length ? "Last trick" : `Last trick of round ${scene.last_round.round}`,
    kind: "small",
    body: [
      h("p", { class: "muted" }, `${trickResult(scene, trick)}.`),
      h("ol", { class: "trick-row", "aria-label": "In the order played" }, trick.plays.map(play)),
    ],
  });
}
