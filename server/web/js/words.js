// The page's own wording. Rows and seats count from 1 here.

/** @type {Record<string, string>} */
const VARIANTS = {
  nim: "Nim",
  subtraction: "Subtraction",
  greedy: "Greedy Nim",
  fibonacci: "Fibonacci Nim",
  wythoff: "Wythoff's game",
  kayles: "Kayles",
  moore: "Moore's Nim",
  count: "Counting",
  sum: "Several games",
};

/** What a player did, for each way to leave a game early. @type {Record<string, string>} */
export const REASONS = {
  resigned: "resigned",
  timeout: "ran out of time",
  abandoned: "left the game",
};

const VERBS = {
  present: { take: "take", knock: "knock", say: "say", move: "move" },
  past: { take: "took", knock: "knocked", say: "said", move: "moved" },
};

const MOST_HEAPS_READ_OUT = 64;
const MOST_TAKES_SHOWN = 20;

/** @param {string} variant */
export const variantName = (variant) => VARIANTS[variant] ?? variant;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} count @param {string} one */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/** @param {string | null | undefined} ending */
export function endingText(ending) {
  if (!ending) return "either ending";
  return ending === "misere" ? "last move loses" : "last move wins";
}

/** @param {Wire.Move} move @param {keyof VERBS} tense @returns {string} */
export function moveText(move, tense = "present") {
  const verbs = VERBS[tense];
  if ("part" in move) return `${moveText(move.move, tense)} in game ${move.part + 1}`;
  if ("say" in move) return `${verbs.say} ${move.say}`;
  if ("both" in move) return `${verbs.take} ${move.take} from both rows`;
  if ("takes" in move) {
    const each = move.takes.flatMap((take, heap) => (take ? `${take} from row ${heap + 1}` : []));
    return `${verbs.take} ${listed(each)}`;
  }
  if (!("heap" in move)) return verbs.move;
  if (!("at" in move)) return `${verbs.take} ${move.take} from row ${move.heap + 1}`;

  const pins = move.take > 1 ? `pins ${move.at + 1} and ${move.at + 2}` : `pin ${move.at + 1}`;
  return `${verbs.knock} down ${pins} of row ${move.heap + 1}`;
}

/**
 * A board as a screen reader says it.
 * @param {Wire.Board} board
 * @returns {string}
 */
export function boardText(board) {
  if ("parts" in board) {
    return board.parts.map((part, index) => `Game ${index + 1}: ${boardText(part)}`).join(" ");
  }
  if ("said" in board) return `The count is ${board.said} of ${board.target}.`;
  if ("heaps" in board) return `Rows: ${board.heaps.slice(0, MOST_HEAPS_READ_OUT).join(", ")}.`;
  return "";
}

/** The numbers in a position that its stones do not show. @param {Wire.Board} board */
export function rulesCaption(board) {
  if ("takes" in board) {
    const more = board.takes.length > MOST_TAKES_SHOWN ? "…" : "";
    return `Takes: ${board.takes.slice(0, MOST_TAKES_SHOWN).join(", ")}${more}`;
  }
  if ("limit" in board) return `Limit: ${board.limit}`;
  if ("step" in board) return `Step: up to ${board.step}`;
  if ("k" in board) return `Rows a move: up to ${board.k}`;
  return "";
}

/**
 * A seat's name, or "You".
 * @param {Wire.State} game
 * @param {number} seat
 */
export const who = (game, seat) => (seat === game.you ? "You" : seatName(game.seats[seat]));

/** A seat's name, without the level that the computer has in its own. @param {Wire.Seat} seat */
export function seatName({ level, name }) {
  if (level) return (name ?? "").replace(` (${level})`, "");
  return name ?? "Open";
}

/** @param {Wire.Seat[]} seats */
export const versus = (seats) => seats.flatMap(({ name }) => name ?? []).join(" v ");

/** @param {Wire.State} game */
export const lastMoveText = (game) =>
  game.last ? `${who(game, game.last.seat)} ${moveText(game.last.move, "past")}.` : "";

/** What is going on, in a few words. @param {Wire.State} game */
export function headline(game) {
  if (game.status === "waiting") return "Waiting for players";
  if (game.result) return resultText(game, game.result.winners);
  if (game.turn == null) return "";
  return game.turn === game.you ? "Your move" : `${who(game, game.turn)} to move`;
}

/** @param {Wire.State} game @param {number[]} winners */
function resultText(game, winners) {
  if (winners.length === 0) {
    const isUnplayedRematch = game.origin?.kind === "rematch" && game.ply === 0;
    return isUnplayedRematch ? "The rematch is off" : "Called off";
  }
  if (game.you != null) return winners.includes(game.you) ? "You win" : "You lose";

  const names = winners.map((seat) => who(game, seat));
  return `${listed(names)} ${names.length > 1 ? "win" : "wins"}`;
}

/**
 * What happened last, as a sentence: a move, or how the game was cut short.
 * @param {Wire.State} game
 */
export function lastEventText(game) {
  const { winners = [], reason = "" } = game.result ?? {};
  if (!REASONS[reason]) return lastMoveText(game);

  const losers = [...game.seats.keys()].filter((seat) => !winners.includes(seat));
  if (losers.length > 1) return `${who(game, winners[0])} outlasted the others.`;
  return `${who(game, losers[0])} ${REASONS[reason]}.`;
}

/** A duration as a clock shows it, such as `2:05`. @param {number} ms */
export function timeText(ms) {
  const allSeconds = Math.ceil(Math.max(ms, 0) / 1000);
  const hours = Math.floor(allSeconds / 3600);
  const minutes = Math.floor(allSeconds / 60) % 60;
  const seconds = allSeconds % 60;

  const padded = (/** @type {number} */ number) => `${number}`.padStart(2, "0");
  if (hours > 0) return `${hours}:${padded(minutes)}:${padded(seconds)}`;
  return `${minutes}:${padded(seconds)}`;
}

/** @param {Wire.Clock} clock */
export const clockText = ({ initial_ms, increment_ms }) =>
  timeText(initial_ms) + (increment_ms ? `\u00a0+\u00a0${increment_ms / 1000}\u00a0s` : "");

/** @param {{ title?: string, ending?: string | null, clock?: Wire.Clock | null }} game */
export const termsText = ({ title, ending, clock }) =>
  [title, endingText(ending), clock && clockText(clock)].filter(Boolean).join(" · ");

/** Rounded down, so that only a faultless player has 100. @param {Wire.Accuracy} accuracy */
export const accuracyText = ({ kept, chances }) =>
  chances ? `${Math.floor((kept * 100) / chances)}%` : "–";
