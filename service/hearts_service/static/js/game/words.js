// The game in words, for the screen and for screen readers.

import { justReceived, noPointsLeft, passSource, passTarget } from "./scene.js";

const RANKS = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

export const listOf = (items) => new Intl.ListFormat("en-GB").format(items);
export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const number = (value) => String(value).replace("-", "−");
export const signed = (value) => (value > 0 ? `+${value}` : number(value));
export const count = (n, noun) => `${number(n)} ${noun}${Math.abs(n) === 1 ? "" : "s"}`;
export const cardName = (card) => `${RANKS[card[0]] ?? card[0]} of ${SUITS[card[1]]}`;
export const cardNames = (cards) => listOf(cards.map((card) => `the ${cardName(card)}`));

/** Isolated, so that a right-to-left name, or marks in one, cannot reorder the sentence around it. */
export const isolated = (name) => `\u2068${name.replace(/\p{Bidi_Control}/gu, "")}\u2069`;

export const nameOf = (scene, seat) =>
  seat === scene.you.seat ? "You" : isolated(scene.players[seat].name);

/** "You take" or "Rose takes". */
export const does = (scene, seat, verb) =>
  `${nameOf(scene, seat)} ${verb}${seat === scene.you.seat ? "" : "s"}`;

export function rulesInBrief({ rules, turn_seconds }) {
  const variant = rules.variant.split("_").map(capital).join(" ");
  const clock = turn_seconds ? `, ${count(turn_seconds, "second")} a turn` : "";
  return `${variant}, to ${rules.target}${clock}`;
}

export function roundFacts(scene) {
  if (scene.phase === "finished") return "Game over";
  if (scene.hearts_broken) return "Hearts broken";
  if (scene.pass_direction === "hold" && !scene.tricks.length) return "No passing";
  return rulesInBrief({ rules: scene.rules });
}

export function outcome(game) {
  return game.winner === null ? "No winner" : `${does(game, game.winner, "win")}!`;
}

function passPrompt(scene, chosen) {
  const target = nameOf(scene, passTarget(scene));
  const wanted = ["three cards", "two more", "one more"][chosen];
  return wanted ? `Choose ${wanted} for ${target}` : `Pass these three to ${target}`;
}

/** `chosen` counts the cards picked for the pass so far. */
export function promptFor(scene, chosen = 0) {
  const { you, trick } = scene;
  if (scene.phase === "finished") return outcome(scene);
  if (you.action === "pass") return passPrompt(scene, chosen);
  if (you.action === "play") {
    if (noPointsLeft(scene) && you.hand.length > 1) return "Your turn: no points are left";
    if (!trick.length) return scene.tricks.length ? "Your lead" : "Lead the 2 of clubs";
    const led = trick[0].card[1];
    const follows = you.legal_cards[0][1] === led;
    return follows ? `Your turn: follow ${SUITS[led]}` : `Your turn: you have no ${SUITS[led]}`;
  }
  const people = scene.waiting_for.filter(
    (seat) => seat !== you.seat && scene.players[seat].kind === "human",
  );
  if (people.length) return `Waiting for ${listOf(people.map((seat) => nameOf(scene, seat)))}`;
  return justReceived(you).length ? `The green cards are from ${nameOf(scene, passSource(scene))}` : "";
}

/** Why a card is not among `legal_cards`. It reads the reason off them, and judges nothing. */
export function whyNot({ you, trick, tricks }, card) {
  if (!trick.length) {
    return tricks.length
      ? "Hearts are not broken yet, so you cannot lead one."
      : "The 2 of clubs must open the round.";
  }
  const led = trick[0].card[1];
  return you.legal_cards[0][1] === led
    ? `You must follow suit: play a ${SUITS[led].slice(0, -1)}.`
    : `The ${cardName(card)} costs points, so it cannot go on the first trick.`;
}

export function trickResult(scene, { winner, points }) {
  return `${does(scene, winner, "take")} ${points ? count(points, "point") : "the trick"}`;
}

/** A sentence for the event, or nothing if it needs none. */
export function narrate(scene, event) {
  const mine = event.seat === scene.you.seat;
  const late = event.auto ? "Time ran out. " : "";
  const other = () => nameOf(scene, event.other_seat);
  switch (event.type) {
    case "round_started":
      return event.pass_direction === "hold"
        ? `Round ${event.round}: no passing this time.`
        : `Round ${event.round}: pass ${event.pass_direction}.`;
    case "cards_passed":
      return mine && `${late}You pass ${cardNames(event.cards)} to ${other()}.`;
    case "cards_received":
      return mine && `${other()} passes you ${cardNames(event.cards)}.`;
    case "card_played":
      return `${late}${does(scene, event.seat, "play")} the ${cardName(event.card)}.`;
    case "hearts_broken":
      return "Hearts are broken.";
    case "trick_won":
      return `${trickResult(scene, event)}.`;
    case "player_joined":
      return `${isolated(event.name)} has joined.`;
    case "player_left":
      return `${isolated(event.name)} has left.`;
    case "player_replaced":
      return `A bot takes over from ${isolated(event.name)}.`;
    case "move_undone":
      return "Your move is taken back.";
    default:
      return null;
  }
}
