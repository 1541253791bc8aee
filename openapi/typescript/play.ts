// Plays a whole game by following the hints, with types generated from the document.
import createClient from "openapi-fetch";
import type { components, paths } from "./hearts.js";

type Schemas = components["schemas"];

function ok<T>({ data, error }: { data?: T; error?: Schemas["Problem"] }): T {
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

const baseUrl = process.env.HEARTS ?? "http://127.0.0.1:8000";
const created = ok(
  await createClient<paths>({ baseUrl }).POST("/v1/games", {
    body: { rules: { variant: "omnibus", target: 50 } },
  }),
);
const headers = { Authorization: `Bearer ${created.tokens[created.host]}` };
const me = createClient<paths>({ baseUrl, headers });
const path = { game_id: created.id };

let game: Schemas["Game"] = created;
while (game.phase !== "finished") {
  const { action, cards } = ok(await me.GET("/v1/games/{game_id}/hint", { params: { path } }));
  const params = { path, header: { "Idempotency-Key": crypto.randomUUID() } };
  game = ok(
    action === "pass"
      ? await me.POST("/v1/games/{game_id}/pass", { params, body: { cards } })
      : await me.POST("/v1/games/{game_id}/play", { params, body: { card: cards[0] } }),
  );
}

console.log("Final scores:", game.players.map(({ name, score }) => `${name} ${score}`).join(", "));
