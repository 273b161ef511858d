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
  octal: "Take and break",
};

/** What a player did, for each way to leave a game early. @type {Record<string, string>} */
const REASONS = {
  resigned: "resigned",
  timeout: "ran out of time",
  abandoned: "left the game",
};

/**
 * Why a game was called off or forfeited, given whom that concerns.
 * @type {Record<string, ((name: string) => string) | undefined>}
 */
const CAUSES = {
  declined: (name) => `${name} declined.`,
  cancelled: (name) => `${name} cancelled it.`,
  unanswered: () => "Its seats were not taken in time.",
  absent: (name) => `${name} stayed away.`,
  too_long: () => "The game grew too long.",
  host: () => "The host stopped it.",
  teacher: () => "The teacher stopped it.",
  server_full: () => "The server was full.",
  tournament: () => "Its tournament is over.",
  no_first_move: (name) => `${name} made no first move in time.`,
  program_failed: () => "The program failed to make a legal move.",
  removed: () => "The host removed a player.",
  dropped: (name) => `The organiser dropped ${name}.`,
  withdrew: (name) => `${name} left the tournament.`,
};

/** A match's result, by the number of its games that were won. */
const MATCH_HEADLINES = [
  "You lost the match 0–2",
  "You drew the match 1–1",
  "You won the match 2–0",
];

const VERBS = {
  present: { take: "take", knock: "knock", say: "say", move: "move" },
  past: { take: "took", knock: "knocked", say: "said", move: "moved" },
};

const MOST_HEAPS_READ_OUT = 64;
const MOST_TAKES_SHOWN = 20;
const MOST_ROWS_LISTED = 12;

/** @param {string} variant */
export const variantName = (variant) => VARIANTS[variant] ?? capitalised(variant);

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

  const several = `pins ${move.at + 1} ${move.take === 2 ? "and" : "to"} ${move.at + move.take}`;
  const pins = move.take === 1 ? `pin ${move.at + 1}` : several;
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
  if ("code" in board) return `Octal code: ${board.code}`;
  if ("k" in board) return `Rows a move: up to ${board.k}`;
  return "";
}

/** Sizes as they have been understood: "2 rows, of 1 and 5". @param {number[]} sizes */
export function rowsText(sizes) {
  const named = sizes.slice(0, MOST_ROWS_LISTED).map(String);
  if (sizes.length > MOST_ROWS_LISTED) named.push("more");
  return `${counted(sizes.length, "row")}, of ${listed(named)}`;
}

/** The seat that is called "you". Two people at one device go by their names. @param {Wire.State} game */
export const ownSeat = ({ you, hot_seat }) => (hot_seat ? null : you);

/**
 * A seat's name, or "You".
 * @param {Wire.State} game
 * @param {number} seat
 */
export const who = (game, seat) => (seat === ownSeat(game) ? "You" : seatName(game.seats[seat]));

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
  if (game.status === "waiting") return waitingText(game);
  if (game.result) return resultText(game, game.result.winners);
  if (game.turn == null) return "";
  return game.turn === ownSeat(game) ? "Your move" : `${who(game, game.turn)} to move`;
}

/** @param {Wire.State} game */
function waitingText({ seats, origin }) {
  const invited = seats.flatMap(({ kind, name }) => (kind === "open" && name) || []);
  if (invited.length === 0) return "Waiting for players";
  const what = origin?.kind === "rematch" ? " the rematch" : "";
  return `Waiting for ${listed(invited)} to accept${what}`;
}

/** @param {Wire.State} game @param {number[]} winners */
function resultText(game, winners) {
  if (winners.length === 0) {
    const isUnplayedRematch = game.origin?.kind === "rematch" && game.ply === 0;
    return isUnplayedRematch ? "The rematch is off" : "Called off";
  }
  const you = ownSeat(game);
  const won = gamesWon(game);
  if (won != null) return MATCH_HEADLINES[won];
  if (you != null) return winners.includes(you) ? "You win" : "You lose";

  const names = winners.map((seat) => who(game, seat));
  return `${listed(names)} ${names.length > 1 ? "win" : "wins"}`;
}

/** How many of a match's games the player has won, once its second has a winner. @param {Wire.State} game */
export function gamesWon({ you, rated, score, result }) {
  if (you == null || !rated || !score || !result?.winners.length) return null;
  return score[you] + Number(result.winners.includes(you));
}

/**
 * What happened last, as a sentence: a move, or how the game was cut short.
 * @param {Wire.State} game
 */
export function lastEventText(game) {
  const { winners = [], reason = "" } = game.result ?? {};
  const cause = causeText(game.cause, (seat) => who(game, seat));
  if (reason === "aborted") return cause;
  if (game.on_hold) return holdText(game);
  if (!REASONS[reason]) return lastMoveText(game);

  const losers = [...game.seats.keys()].filter((seat) => !winners.includes(seat));
  if (losers.length > 1) return `${who(game, winners[0])} outlasted the others.`;
  if (game.cause?.kind === "no_first_move") return cause;
  if (game.cause) return `${who(game, losers[0])} forfeited. ${cause}`;
  return `${who(game, losers[0])} ${REASONS[reason]}.`;
}

/** @param {Wire.Cause | null | undefined} cause @param {(seat: number) => string} nameOf */
const causeText = (cause, nameOf) =>
  CAUSES[cause?.kind ?? ""]?.(cause?.seat == null ? "A player" : nameOf(cause.seat)) ?? "";

/** @param {Wire.State} game */
function holdText({ seats, clock }) {
  const away = seats.filter(({ connected, out }) => !connected && !out).map(seatName);
  if (away.length === 0) return "The class is paused.";
  return `${clock ? "The clocks wait" : "The game waits"} until ${listed(away)} can be here too.`;
}

/** What a seat did to be out of the game, if it is. @param {Wire.Seat} seat */
export const howOut = ({ out, forfeit }) =>
  out && (forfeit ? "forfeited" : (REASONS[out] ?? "out"));

/** How a finished game went for the player whose list it is in. @param {Wire.PastGame} past */
export function outcomeText({ result, seat }) {
  if (result.winners.length === 0) return "Called off";
  return result.winners.includes(seat) ? "Won" : "Lost";
}

/** The same as a clause: "you won against bob". @param {Wire.PastGame} past */
export function missedText(past) {
  const others = past.seats.flatMap(({ name }, seat) => (seat !== past.seat && name) || []);
  const against = others.length > 0 ? ` against ${listed(others)}` : "";
  if (past.result.winners.length === 0) return `your game${against} was called off`;
  return `you ${outcomeText(past).toLowerCase()}${against}`;
}

/** What cut a finished game short, as a sentence, if anything did. @param {Wire.PastGame} past */
export function earlyEndText({ result, seats, cause }) {
  const nameOf = (/** @type {number} */ seat) => seatName(seats[seat]);
  if (result.reason === "aborted") return causeText(cause, nameOf);

  const loser = [...seats.keys()].find((seat) => !result.winners.includes(seat));
  if (!REASONS[result.reason] || seats.length > 2 || loser === undefined) return "";
  return `${nameOf(loser)} ${cause ? "forfeited" : REASONS[result.reason]}.`;
}

/** A rating, and how a match changed it: "1662 (+162)". @param {Wire.PastMatch} match */
export function newRatingText({ rating_before, rating_after }) {
  const change = rating_after - rating_before;
  return `${rating_after} (${change < 0 ? "−" : "+"}${Math.abs(change)})`;
}

/** A duration rounded down, as in the terminal: `2:05`, and `0:07.8` under ten seconds. @param {number} ms */
export function timeText(ms) {
  if (ms >= 10_000) return secondsText(ms);
  const tenths = Math.floor(Math.max(ms, 0) / 100) % 10;
  return `${secondsText(ms)}.${tenths}`;
}

/** The same with no tenths. @param {number} ms */
export function secondsText(ms) {
  const allSeconds = Math.floor(Math.max(ms, 0) / 1000);
  const hours = Math.floor(allSeconds / 3600);
  const minutes = Math.floor(allSeconds / 60) % 60;
  const seconds = allSeconds % 60;

  const padded = (/** @type {number} */ number) => `${number}`.padStart(2, "0");
  if (hours > 0) return `${hours}:${padded(minutes)}:${padded(seconds)}`;
  return `${minutes}:${padded(seconds)}`;
}

/** A span of time, such as "5 minutes", rounded as the server and the terminal do. @param {number} ms */
export function spanText(ms) {
  const minutes = Math.floor(ms / 60_000);
  const hours = Math.floor(minutes / 60);
  if (minutes < 2) return counted(Math.ceil(ms / 1000), "second");
  if (hours < 2) return counted(minutes, "minute");
  if (hours >= 48) return counted(Math.floor(hours / 24), "day");

  const rest = minutes % 60;
  return counted(hours, "hour") + (rest > 0 ? ` ${counted(rest, "minute")}` : "");
}

/** @param {Wire.Clock} clock */
export const clockText = ({ initial_ms, increment_ms }) =>
  secondsText(initial_ms) + (increment_ms ? `\u00a0+\u00a0${increment_ms / 1000}\u00a0s` : "");

/** @param {{ title?: string, ending?: string | null, clock?: Wire.Clock | null }} game */
export const termsText = ({ title, ending, clock }) =>
  [title, endingText(ending), clock && clockText(clock)].filter(Boolean).join(" · ");

/** Rounded down, so that only a faultless player has 100. @param {Wire.Accuracy} accuracy */
export const accuracyText = ({ kept, chances }) =>
  chances ? `${Math.floor((kept * 100) / chances)}%` : "–";
