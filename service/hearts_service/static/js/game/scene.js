// A scene is a Game as it stood at some event. Stepping it forward lets a reply that holds many
// moves be shown one move at a time. It knows no rules: what is legal comes with the next Game.

const PLACES = ["me", "left", "across", "right"];

export const placeOf = (scene, seat) => PLACES[(seat - scene.you.seat + 4) % 4];

export const passTarget = (scene) => (scene.you.seat + PLACES.indexOf(scene.pass_direction)) % 4;

export const passSource = (scene) => (scene.you.seat + 4 - PLACES.indexOf(scene.pass_direction)) % 4;

export const lastTrick = (scene) => scene.tricks.at(-1) ?? scene.last_round?.last_trick;

export const hasMoved = (scene) => scene.phase !== "finished" &&
  (scene.you.passed.length > 0 || scene.you.hand.length < 13);

/** The cards from the pass stand out until you have played one. */
export const justReceived = (you) => (you.hand.length === 13 ? you.received : []);

export function noPointsLeft(scene) {
  const taken = scene.players.flatMap((player) => player.taken);
  return Object.keys(scene.card_points).every((card) => taken.includes(card));
}

/** The scene with the Game's people in it: events do not say all about who now has a seat. */
export function reseat(scene, game) {
  const players = game.players.map(({ seat, name, kind }) => ({ ...scene.players[seat], name, kind }));
  return { ...scene, players };
}

/** The scene after the event. A type that is not known here changes nothing. */
export function advance(scene, event) {
  const next = structuredClone(scene);
  STEPS[event.type]?.(next, event);
  return next;
}

function giveUp(scene, seat, cards, count) {
  scene.players[seat].cards_left -= count;
  if (seat !== scene.you.seat) return;
  const hand = scene.you.hand.filter((card) => !cards.includes(card));
  Object.assign(scene.you, { hand, action: "none", legal_cards: [] });
}

const STEPS = {
  round_started(scene, { round, pass_direction, hand }) {
    const phase = pass_direction === "hold" ? "playing" : "passing";
    const waiting_for = phase === "passing" ? [0, 1, 2, 3] : [];
    Object.assign(scene, { round, pass_direction, phase, waiting_for });
    Object.assign(scene, { trick: [], tricks: [], hearts_broken: false });
    Object.assign(scene.you, { hand, action: "none", legal_cards: [], passed: [], received: [] });
    for (const player of scene.players) {
      Object.assign(player, { round_points: 0, taken: [], cards_left: 13, tricks_won: 0 });
    }
  },

  cards_passed(scene, { seat, cards }) {
    giveUp(scene, seat, cards, 3);
    scene.waiting_for = scene.waiting_for.filter((other) => other !== seat);
    if (cards) scene.you.passed = cards;
  },

  cards_received(scene, { seat, cards }) {
    scene.phase = "playing";
    scene.players[seat].cards_left += 3;
    if (!cards) return;
    scene.you.received = cards;
    scene.you.hand.push(...cards);
  },

  card_played(scene, { seat, card }) {
    giveUp(scene, seat, [card], 1);
    scene.trick.push({ seat, card });
    scene.waiting_for = scene.trick.length < 4 ? [(seat + 1) % 4] : [];
  },

  hearts_broken(scene) {
    scene.hearts_broken = true;
  },

  trick_won(scene, { winner, plays, points }) {
    const player = scene.players[winner];
    player.tricks_won += 1;
    player.round_points += points;
    player.taken.push(...plays.map((play) => play.card).filter((card) => scene.card_points[card]));
    scene.tricks.push({ winner, plays, points });
    scene.trick = [];
    scene.waiting_for = player.cards_left ? [winner] : [];
  },

  round_scored(scene, row) {
    scene.last_round = { ...row, last_trick: scene.tricks.at(-1) };
    for (const player of scene.players) player.score = row.totals[player.seat];
  },
};
