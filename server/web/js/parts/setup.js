// The form that begins a game: against the computer, by invite, by seek, or rated.

import { legalIn, presets } from "../answers.js";
import { h } from "../dom.js";
import { ask } from "../link.js";
import { same } from "../ranges.js";
import { savedSetup } from "../saved.js";
import { seek } from "../store.js";
import { board } from "./board.js";
import {
  choice,
  clockSelect,
  fault,
  field,
  readClock,
  select,
  submit,
  toggle,
  variantSelect,
  variantsOf,
} from "./controls.js";

/** @import { Form } from "./controls.js" */

/** The numbers in a position that the form can change. */
const NUMBERS = Object.entries({
  heaps: "Rows",
  takes: "Allowed takes",
  limit: "Most to take at first",
  k: "Most rows in a move",
  target: "Count to",
  step: "Largest step",
});
const MODES = [
  ["ai", "Computer"],
  ["invite", "Friend"],
  ["seek", "Anyone"],
  ["rated", "Rated"],
];
const LEVELS = [
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
];
const FIRST = [
  ["me", "Me"],
  ["other", "Them"],
  ["lot", "By lot"],
];
const OPPONENTS = [
  ["any", "Either"],
  ["human", "A person"],
  ["bot", "A bot"],
];
export const ENDINGS = [
  ["normal", "Wins"],
  ["misere", "Loses"],
];
/** @type {Form} */
const ACTIONS = {
  ai: "Play the computer",
  invite: "Make an invite",
  seek: "Find an opponent",
  rated: "Find a rated match",
};

/** @param {Wire.Position} position @returns {Form} */
const spelt = (position) =>
  Object.fromEntries(
    Object.entries(position).map(([name, value]) => [name, [value].flat().join(" ")]),
  );

/** The preset's position with the form's numbers in it. The server judges the result.
 * @param {Wire.Position} position @param {Form} edits @returns {Wire.Position} */
function edited(position, edits) {
  const fields = Object.entries(position).map(([name, value]) => {
    if (!NUMBERS.some(([known]) => known === name))
      return [name, name === "ending" ? edits.ending : value];
    // `-3`, and the `000` of `1,000`, go as they were typed, for the server to refuse.
    const words = edits[name]
      .replace(/(\d)-(?=\d)/g, "$1 ")
      .split(/[\s,;]+/)
      .filter(Boolean);
    const numbers = words.map((word) => (/^(0|[1-9]\d*)$/.test(word) ? Number(word) : word));
    return [name, Array.isArray(value) ? numbers : (numbers[0] ?? "")];
  });
  const result = Object.fromEntries(fields);
  // The preset's limit was chosen for the preset's row, and could take all of a shorter one.
  if ("limit" in position && result.limit === position.limit && result.heaps[0] > 0) {
    result.limit = Math.min(position.limit, result.heaps[0] - 1);
  }
  return result;
}

/** @param {Form} form @param {Wire.Preset} preset @param {Wire.Position} position */
async function begin(form, preset, position) {
  // The number of players is out of sight, so it must not carry over to another game.
  savedSetup.set({ ...form, players: "2" });
  const clock = readClock(form.clock);
  const opponent = /** @type {Wire.Opponent} */ (form.opponent);
  if (form.mode === "rated" || form.mode === "seek") {
    scrollTo(0, 0);
    if (form.mode === "rated")
      return seek({ rated: true, variants: [form.variant], clock, opponent });
    const dealt =
      preset.name === "random" &&
      same({ ...position, ending: 0 }, { ...preset.position, ending: 0 });
    return seek({
      ...(form.any ? { variants: variantsOf(presets()) } : { position, dealt }),
      clock,
      opponent,
    });
  }
  /** @type {Wire.SeatRequest[]} */
  const seats = Array(Math.min(Number(form.players), preset.max_players) - 1).fill(
    form.mode === "ai" ? { kind: "ai", level: form.level } : { kind: "open" },
  );
  seats.splice(form.first === "other" ? seats.length : 0, 0, { kind: "me" });
  const options = {
    shuffle: form.first === "lot",
    public: form.mode === "invite" && Boolean(form.public),
  };
  location.hash = (
    await ask({ type: "create", position, seats, clock, ...options }, ["state"])
  ).game;
}

export function setup() {
  /** @type {Form} */
  const form = {
    ...{ mode: "ai", preset: "", variant: "nim", level: "medium", first: "me", players: "2" },
    ...{ clock: "", opponent: "any", public: "", any: "", ...savedSetup.get() },
  };
  /** @type {Form} */
  let edits = {};
  /** The last position that the server accepted stays up while the next is checked.
   * @type {{ position: Wire.Position, rules: string } | undefined} */
  let shown;
  /** @param {string} label @param {string} name */
  const flag = (label, name) =>
    toggle(label, Boolean(form[name]), (on) => Object.assign(form, { [name]: on ? "on" : "" }));

  return () => {
    const all = presets();
    const preset = all.find(({ name }) => name === form.preset) ?? all[0];
    if (!preset) return h("div.card.setup");
    form.preset = preset.name;
    if (edits.preset !== preset.name) edits = { ...spelt(preset.position), preset: preset.name };
    const position = edited(preset.position, edits);
    const legal = legalIn(position);
    if (legal.answer) shown = { position, rules: legal.answer.rules };
    const { mode } = form;
    const [isRated, isSeek] = [mode === "rated", mode === "rated" || mode === "seek"];
    const counts = Array.from({ length: Math.min(preset.max_players, 8) - 1 }, (_, at) => [
      `${at + 2}`,
      `${at + 2}`,
    ]);
    return h(
      "form.card.setup",
      { onsubmit: () => begin(form, preset, position) },
      choice("Play against", form, "mode", MODES),
      isRated
        ? h(
            "p.quiet",
            "Two games on one random deal, one from each seat, with a clock and no coach.",
          )
        : shown && h("div.preview", board({ position: shown.position }), h("p", shown.rules)),
      h(
        "div.fields",
        isRated
          ? variantSelect(form, all)
          : select(
              "Game",
              form,
              "preset",
              all.map(({ name, title }) => [name, title]),
            ),
        !isRated && choice("The last move", edits, "ending", ENDINGS),
        mode === "ai" && choice("Level", form, "level", LEVELS),
        isSeek && choice("Opponent", form, "opponent", OPPONENTS),
        clockSelect(form, isSeek ? "Any" : "None"),
      ),
      !isRated &&
        h(
          "details",
          h("summary", "More options"),
          h(
            "div.fields",
            NUMBERS.map(([name, label]) => name in position && field(label, edits, name)),
            !isSeek && choice("First to move", form, "first", FIRST),
            !isSeek && counts.length > 1 && select("Players", form, "players", counts),
          ),
        ),
      mode === "invite" && flag("List it in the lobby", "public"),
      mode === "seek" && flag("Any game will do", "any"),
      !isRated && fault(legal.fault),
      submit(ACTIONS[mode]),
    );
  };
}
