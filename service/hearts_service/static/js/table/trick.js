// The cards in the middle: they fly in from their players, and are swept to the winner.

import { sleep } from "../api/http.js";
import { placeOf } from "../game/scene.js";
import { cardName, nameOf } from "../game/words.js";
import { cardFace } from "../ui/cards.js";
import { $, h, move } from "../ui/dom.js";
import { seatElement } from "./seats.js";

function offset(from, to) {
  const [a, b] = [from.getBoundingClientRect(), to.getBoundingClientRect()];
  const x = b.x + b.width / 2 - (a.x + a.width / 2);
  const y = b.y + b.height / 2 - (a.y + a.height / 2);
  return `${x}px ${y}px`;
}

function playedCard(scene, { seat, card }) {
  const label = `${nameOf(scene, seat)}: ${cardName(card)}`;
  const attributes = { "data-card": card, "data-place": placeOf(scene, seat) };
  return h("div", { class: "played", role: "img", "aria-label": label, ...attributes }, cardFace(card));
}

/** Draw this before the hand, while the card that you played is still in it. */
export function drawTrick(scene, hand, ms) {
  const trick = $("#trick");
  for (const element of [...trick.children]) {
    if (!scene.trick.some((play) => play.card === element.dataset.card)) element.remove();
  }
  for (const play of scene.trick.slice(trick.children.length)) {
    const element = trick.appendChild(playedCard(scene, play));
    const held = hand.buttonOf(play.card);
    const translate = [offset(element, held ?? seatElement(scene, play.seat)), "0 0"];
    const flight = held ? { translate } : { translate, scale: [0.4, 1], opacity: [0, 1, 1] };
    move(element, flight, { duration: ms });
  }
}

export async function sweepTrick(scene, winner, showMs, sweepMs) {
  if (!showMs) return;
  const cards = [...$("#trick").children];
  $(`#trick [data-place="${placeOf(scene, winner)}"]`)?.classList.add("winner");
  await sleep(showMs);
  const sweep = (card) => {
    const end = { translate: offset(card, seatElement(scene, winner)), scale: 0.35, opacity: 0 };
    return move(card, [end], { duration: sweepMs, easing: "ease-in", fill: "forwards" });
  };
  await Promise.all(cards.map(sweep));
}
