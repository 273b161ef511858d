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

/** @type {Record<string, string>} */
export const REASONS = {
  resigned: "resigned",
  timeout: "ran out of time",
  abandoned: "left the game",
};

/** @param {string} variant */
export const variantName = (variant) => VARIANTS[variant] ?? variant;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} count @param {string} one */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/** @param {string | null | undefined} ending */
export const endingText = (ending) =>
  ending ? `last move ${ending === "misere" ? "loses" : "wins"}` : "either ending";

/** @param {Wire.Move} move @returns {string} */
export function moveText(move, past = false) {
  const [take, knock, say] = past ? ["took", "knocked", "said"] : ["take", "knock", "say"];
  if ("part" in move) return `${moveText(move.move, past)} in game ${move.part + 1}`;
  if ("say" in move) return `${say} ${move.say}`;
  if ("both" in move) return `${take} ${move.take} from both rows`;
  if ("takes" in move) {
    return `${take} ${listed(move.takes.flatMap((n, row) => (n ? [`${n} from row ${row + 1}`] : [])))}`;
  }
  if (!("heap" in move)) return past ? "moved" : "move";
  if (!("at" in move)) return `${take} ${move.take} from row ${move.heap + 1}`;
  const pins = move.take > 1 ? `pins ${move.at + 1} and ${move.at + 2}` : `pin ${move.at + 1}`;
  return `${knock} down ${pins} of row ${move.heap + 1}`;
}

/** @param {Wire.Board} board @returns {string} */
export function boardText(board) {
  if ("parts" in board)
    return board.parts.map((part, at) => `Game ${at + 1}: ${boardText(part)}`).join(" ");
  if ("said" in board) return `The count is ${board.said} of ${board.target}.`;
  return "heaps" in board ? `Rows: ${board.heaps.slice(0, 64).join(", ")}.` : "";
}

/** The numbers in a position that its stones do not show.
 * @param {Wire.Board} board */
export function reachText(board) {
  if ("takes" in board)
    return `Takes: ${board.takes.slice(0, 20).join(", ")}${board.takes[20] ? "…" : ""}`;
  if ("limit" in board) return `Limit: ${board.limit}`;
  if ("step" in board) return `Step: up to ${board.step}`;
  return "k" in board ? `Rows a move: up to ${board.k}` : "";
}

/** @param {{ seats: Wire.Seat[], you?: number | null }} game @param {number} seat */
export const who = (game, seat) => (seat === game.you ? "You" : seatName(game.seats[seat]));

/** @param {Wire.Seat} seat */
export const seatName = ({ level, name }) =>
  level ? (name ?? "").replace(` (${level})`, "") : (name ?? "Open");

/** @param {Wire.Seat[]} seats */
export const versus = (seats) => seats.flatMap(({ name }) => name ?? []).join(" v ");

/** @param {Wire.State} game */
export const lastText = (game) =>
  game.last ? `${who(game, game.last.seat)} ${moveText(game.last.move, true)}.` : "";

/** What is going on, in a few words. @param {Wire.State} game */
export function headline(game) {
  const { result, you, turn } = game;
  if (game.status === "waiting") return "Waiting for players";
  if (!result) return turn == null ? "" : turn === you ? "Your move" : `${who(game, turn)} to move`;
  if (!result.winners.length)
    return game.rematch_of && !game.ply ? "The rematch is off" : "Called off";
  if (you != null) return result.winners.includes(you) ? "You win" : "You lose";
  const names = result.winners.map((seat) => who(game, seat));
  return `${listed(names)} ${names.length > 1 ? "win" : "wins"}`;
}

/** What happened last, as a sentence. @param {Wire.State} game */
export function latest(game) {
  const { winners = [], reason = "" } = game.result ?? {};
  if (!REASONS[reason]) return lastText(game);
  const losers = game.seats.flatMap((_, seat) => (winners.includes(seat) ? [] : who(game, seat)));
  return losers.length > 1
    ? `${who(game, winners[0])} outlasted the others.`
    : `${losers[0]} ${REASONS[reason]}.`;
}

/** @param {number} ms */
export function timeText(ms) {
  const seconds = Math.ceil(Math.max(ms, 0) / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (/** @type {number} */ number) => `${number}`.padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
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
