// The form that begins a game: against the computer, by invite, by seek, or rated.

import { lookUp, presets } from "../answers.js";
import { h } from "../dom.js";
import { ask } from "../connection.js";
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

/** The numbers in a field. Anything else, such as `-3` or the `000` of `1,000`, stays as it was
 * typed, for the server to refuse.
 * @param {string} text */
function readNumbers(text) {
  const words = text
    .replace(/(\d)-(?=\d)/g, "$1 ")
    .split(/[\s,;]+/)
    .filter(Boolean);
  return words.map((word) => (/^(0|[1-9]\d*)$/.test(word) ? Number(word) : word));
}

/** The request that has the server build the preset with the player's edits.
 * @param {Wire.Preset} preset @param {Form} edits @returns {Wire.ClientMessage} */
function buildRequest({ name, position }, edits) {
  /** @type {Record<string, unknown>} */
  const changes = { ending: edits.ending };
  for (const [field, value] of Object.entries(position)) {
    if (field === "ending" || !(field in edits)) continue;
    const numbers = readNumbers(edits[field]);
    changes[field] = Array.isArray(value) ? numbers : (numbers[0] ?? "");
  }
  return { type: "build", preset: name, position, changes };
}

/** @param {Form} form @param {Wire.Preset} preset @param {Form} edits */
async function begin(form, preset, edits) {
  // The number of players is out of sight, so it must not carry over to another game.
  savedSetup.set({ ...form, players: "2" });
  const build = () => ask(buildRequest(preset, edits), ["built"]);
  const clock = readClock(form.clock);
  const opponent = /** @type {Wire.Opponent} */ (form.opponent);
  if (form.mode === "rated" || form.mode === "seek") {
    scrollTo(0, 0);
    if (form.mode === "rated")
      return seek({ rated: true, variants: [form.variant], clock, opponent });
    if (form.any) return seek({ variants: variantsOf(presets()), clock, opponent });
    const { position, dealt } = await build();
    return seek({ position, dealt, clock, opponent });
  }
  const { position } = await build();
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
  /** The ending, and the fields of the position that the player has typed in. @type {Form} */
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
    if (edits.preset !== preset.name) {
      edits = { preset: preset.name, ending: preset.position.ending };
      shown = { position: preset.position, rules: preset.rules };
    }
    const built = lookUp(buildRequest(preset, edits), "built");
    if (built.answer) shown = built.answer;
    const current = spelt(shown?.position ?? preset.position);
    const { mode } = form;
    const [isRated, isSeek] = [mode === "rated", mode === "rated" || mode === "seek"];
    const counts = Array.from({ length: Math.min(preset.max_players, 8) - 1 }, (_, at) => [
      `${at + 2}`,
      `${at + 2}`,
    ]);
    return h(
      "form.card.setup",
      { onsubmit: () => begin(form, preset, edits) },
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
            NUMBERS.map(
              ([name, label]) =>
                name in current &&
                field(label, edits, name, { value: edits[name] ?? current[name] }),
            ),
            !isSeek && choice("First to move", form, "first", FIRST),
            !isSeek && counts.length > 1 && select("Players", form, "players", counts),
          ),
        ),
      mode === "invite" && flag("List it in the lobby", "public"),
      mode === "seek" && flag("Any game will do", "any"),
      !isRated && fault(built.fault),
      submit(ACTIONS[mode]),
    );
  };
}
