// The form that begins a game: against the computer, by invite, by seek, rated, by challenge, or
// for two at this device.

import { presets } from "../answers.js";
import { ask, connection } from "../connection.js";
import { h } from "../dom.js";
import { toast } from "../notices.js";
import { savedSetup } from "../saved.js";
import { seek } from "../seek.js";
import { followLobby } from "../subscriptions.js";
import { errorMessage, submitButton } from "./controls.js";
import {
  checkboxField,
  clockField,
  numberOptions,
  radioField,
  readClock,
  selectField,
  textField,
  variantField,
  variantsOf,
} from "./fields.js";
import { PresetPicker } from "./preset-picker.js";

/** @import { Form, Option } from "./fields.js" */
/** @import { PresetEditor } from "./preset-editor.js" */

const MOST_PLAYERS = 8;
const RATED_TERMS = "Two games on one random deal, one from each seat, with a clock and no coach.";
const UNLISTED = "Unlisted: only people with the code can watch";
const LISTED_ANYWAY = "This server cannot keep a game unlisted. Anyone can find it in the lobby.";

/** @type {Form} */
const DEFAULTS = {
  mode: "ai",
  preset: "",
  variant: "nim",
  level: "medium",
  first: "me",
  players: "2",
  clock: "",
  opponent: "any",
  player: "",
  public: "",
  unlisted: "",
  any: "",
};

/** @type {Option[]} */
const MODES = [
  ["ai", "Computer"],
  ["invite", "Friend"],
  ["seek", "Anyone"],
  ["rated", "Rated"],
  ["challenge", "By name"],
  ["hot_seat", "Two of us here"],
];
/** @type {Option[]} */
const LEVELS = [
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
];
/** @type {Option[]} */
const FIRST_MOVERS = [
  ["me", "Me"],
  ["other", "Them"],
  ["lot", "By lot"],
];
/** @type {Option[]} */
const OPPONENTS = [
  ["any", "Either"],
  ["human", "A person"],
  ["bot", "A bot"],
];
/** The label of the form's button in each mode. @type {Record<string, string>} */
const ACTIONS = {
  ai: "Play the computer",
  invite: "Make an invite",
  seek: "Find an opponent",
  rated: "Find a rated match",
  challenge: "Send the challenge",
  hot_seat: "Play on this device",
};

/** @param {Form} form */
const isSeeking = ({ mode }) => mode === "seek" || mode === "rated";

/** @param {Form} form */
const isForTwo = ({ mode }) => mode === "challenge" || mode === "hot_seat";

/** Open seats in the lobby would show everyone an unlisted game's code. @param {Form} form */
const mayBePublic = ({ mode, unlisted }) => mode === "invite" && !unlisted;

/**
 * The part of a seek that says which game.
 * @param {Form} form
 * @param {PresetEditor} editor
 * @returns {Promise<Wire.Seek>}
 */
async function soughtGame(form, editor) {
  if (form.mode === "rated") return { rated: true, variants: [form.variant] };
  if (form.any) return { variants: variantsOf(presets()) };
  const { position, dealt } = await editor.build();
  return { position, dealt };
}

/** @param {Form} form @param {PresetEditor} editor */
async function startSeek(form, editor) {
  const opponent = /** @type {Wire.Opponent} */ (form.opponent);
  const clock = readClock(form.clock);
  seek({ ...(await soughtGame(form, editor)), clock, opponent });
}

/** The kind of seat that each opponent gets. @param {Form} form */
function otherSeat({ mode, level, player }) {
  if (mode === "ai") return { kind: "ai", level };
  if (mode === "challenge") return { kind: "player", name: player.trim() };
  return { kind: mode === "hot_seat" ? "hot_seat" : "open" };
}

/** @param {Form} form @param {PresetEditor} editor */
async function createGame(form, editor) {
  const players = isForTwo(form) ? 2 : Math.min(Number(form.players), editor.preset.max_players);
  const others = Array(players - 1).fill(otherSeat(form));
  const terms = {
    seats: form.first === "other" ? [...others, { kind: "me" }] : [{ kind: "me" }, ...others],
    clock: readClock(form.clock),
    shuffle: form.first === "lot",
    public: mayBePublic(form) && Boolean(form.public),
    unlisted: Boolean(form.unlisted),
  };

  const { position } = await editor.build();
  const state = await ask({ type: "create", position, ...terms }, ["state"]);
  if (terms.unlisted && !state.unlisted) toast(LISTED_ANYWAY);
  location.hash = state.game;
}

/** @param {Form} form @param {PresetEditor} editor */
function submit(form, editor) {
  // The number of players is out of sight, so it must not carry over to another game.
  savedSetup.set({ ...form, players: DEFAULTS.players });
  return isSeeking(form) ? startSeek(form, editor) : createGame(form, editor);
}

/** @param {Form} form */
const ratedFields = (form) => [
  h("p.quiet", RATED_TERMS),
  h(
    "div.fields",
    variantField(form, presets()),
    radioField("Opponent", form, "opponent", OPPONENTS),
    clockField(form, "The usual"),
  ),
];

/** The name to challenge, with those who are here as suggestions. @param {Form} form */
function playerField(form) {
  const here = followLobby()?.players.filter(({ name }) => name !== connection.welcome?.name) ?? [];
  const props = { required: true, list: "here", maxlength: 40, autocapitalize: "off" };
  return h(
    "div",
    textField("Whom to challenge, even if they are away", form, "player", props),
    h(
      "datalist",
      { id: "here" },
      here.map(({ name }) => h("option", { value: name })),
    ),
  );
}

/**
 * @param {Form} form
 * @param {import("../dom.js").Child} presetField
 * @param {ReturnType<PresetEditor["draw"]>} game
 * @param {number} mostPlayers
 */
function unratedFields(form, presetField, { preview, endingField, ruleFields }, mostPlayers) {
  const isSeek = isSeeking(form);
  const playerCounts = numberOptions(2, isForTwo(form) ? 2 : Math.min(mostPlayers, MOST_PLAYERS));

  const mainFields = h(
    "div.fields",
    presetField,
    endingField,
    form.mode === "ai" && radioField("Level", form, "level", LEVELS),
    isSeek && radioField("Opponent", form, "opponent", OPPONENTS),
    clockField(form, isSeek ? "Any" : "None"),
  );
  const furtherFields = h(
    "div.fields",
    ruleFields,
    !isSeek && radioField("First to move", form, "first", FIRST_MOVERS),
    !isSeek && playerCounts.length > 1 && selectField("Players", form, "players", playerCounts),
  );
  return [
    form.mode === "challenge" && playerField(form),
    preview,
    mainFields,
    h("details", h("summary", "More options"), furtherFields),
    !isSeek && checkboxField(UNLISTED, form, "unlisted"),
    mayBePublic(form) && checkboxField("Let anyone in the lobby join", form, "public"),
    form.mode === "seek" && checkboxField("Any game will do", form, "any"),
  ];
}

/** Makes the function that draws the form. @param {Form} [given] It overrides the last set-up. */
export function setupForm(given) {
  const form = { ...DEFAULTS, ...savedSetup.get(), ...given };
  const picker = new PresetPicker(form);

  return () => {
    const editor = picker.editor();
    if (!editor) return h("div.card.setup");

    const game = form.mode === "rated" ? null : editor.draw();
    // What is wrong stays in sight with the button.
    const footer = h(
      "div.submit",
      errorMessage(game?.error),
      game?.understood && h("p", { role: "status" }, game.understood),
      submitButton(ACTIONS[form.mode]),
    );
    return h(
      "form.card.setup",
      { onsubmit: () => submit(form, editor) },
      radioField("Play against", form, "mode", MODES),
      game
        ? unratedFields(form, picker.field(), game, editor.preset.max_players)
        : ratedFields(form),
      footer,
    );
  };
}
