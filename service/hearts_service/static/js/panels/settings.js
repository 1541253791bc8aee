// Setting up a game. The levels, variants and house rules all come from /v1/rules.

import { saved } from "../saved.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { dropDown, segments, sequence, textBox, toggle, wholeNumber } from "../ui/fields.js";
import { oneAtATime, reporting } from "../ui/notices.js";

const CONTROLS = { choice: dropDown, integer: wholeNumber, boolean: toggle, list: sequence };
const NAME = { title: "Your name", maxlength: 40, autocomplete: "nickname", autofocus: true };
const UNDO = { title: "Allow undo", description: "Take back a pass or a card, to try another." };
const CLOCK = {
  title: "Turn clock",
  choices: [
    { value: undefined, title: "None", description: "Everyone takes as long as they like." },
    ...[15, 30, 60].map((value) => (
      { value, title: `${value} s`, description: "A bot moves for anyone who takes longer." })),
  ],
};

/** The body for POST /v1/games, from the saved settings. */
export function gameRequest({ friends }) {
  const { level, rules, allow_undo, turn_seconds } = saved.settings.get();
  if (!friends) return { level, rules, allow_undo };
  const host = { kind: "human", name: saved.name.get() || undefined };
  return { level, rules, turn_seconds, players: [host, ...Array(3).fill({ kind: "open" })] };
}

const asChoice = (item) => ({ ...item, value: item.name });
const usual = (items) => items.find((item) => item.default);

export function askSettings({ levels, variants, options }, { friends, onSubmit }) {
  const settings = { ...saved.settings.get() };
  settings.level ??= usual(levels).name;
  settings.rules = { ...usual(variants).rules, ...settings.rules };
  const setter = (name) => (value) => (settings[name] = value);
  const optionNamed = (name) => options.find((option) => option.name === name);

  const control = (option) => CONTROLS[option.type]?.(
    option, settings.rules[option.name], (value) => (settings.rules[option.name] = value));
  const target = h("div");
  const houseRules = h("div", { class: "fields" });
  const drawRules = () => {
    const others = options.filter(({ name }) => name !== "variant" && name !== "target");
    target.replaceChildren(control({ ...optionNamed("target"), shortcuts: [50, 100] }));
    houseRules.replaceChildren(...others.map(control).filter(Boolean));
  };
  const chooseVariant = (name) => {
    settings.rules = { ...variants.find((variant) => variant.name === name).rules };
    drawRules();
  };
  drawRules();

  const notice = h("p", { class: "notice", role: "alert" });
  const start = oneAtATime(() => reporting(async () => {
    saved.settings.set(settings);
    await onSubmit();
    dialog.close();
  }, (refusal) => (notice.textContent = refusal)));
  const onsubmit = (event) => {
    event.preventDefault();
    start();
  };

  const level = { title: friends ? "Bots, for any empty seats" : "Opponents", choices: levels.map(asChoice) };
  const variant = { title: optionNamed("variant").title, choices: variants.map(asChoice) };
  const dialog = openDialog({
    title: friends ? "Play with friends" : "New game",
    body: h("form", { id: "settings", class: "fields", onsubmit },
      friends && textBox(NAME, saved.name.get(), saved.name.set),
      friends && segments(CLOCK, settings.turn_seconds, setter("turn_seconds")),
      segments(level, settings.level, setter("level")),
      segments(variant, settings.rules.variant, chooseVariant),
      target,
      !friends && toggle(UNDO, settings.allow_undo, setter("allow_undo")),
      h("details", {}, h("summary", {}, "House rules: bonus card, moon, passing"), houseRules)),
    actions: [
      notice,
      h("button", { class: "button primary", form: "settings" }, friends ? "Open a table" : "Deal"),
    ],
  });
}
