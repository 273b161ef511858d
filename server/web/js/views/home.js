// The lobby: a new game, one's own games, and everyone else's.

import { playerHash, readCode } from "../codes.js";
import { h } from "../dom.js";
import { toast } from "../notices.js";
import { classEntries } from "../parts/class-list.js";
import {
  card,
  entry,
  entryList,
  linkButton,
  submitButton,
  twoColumns,
  wallLink,
} from "../parts/controls.js";
import { codeField } from "../parts/fields.js";
import { offerButtons, offerText } from "../parts/offers.js";
import { setupForm } from "../parts/setup.js";
import { awaitsPlayer, isChallenge, isUrgent, ownGames, store } from "../store.js";
import { followLobby } from "../subscriptions.js";
import { counted, headline, termsText, versus } from "../words.js";

/** Any more of the player's own games are folded away. */
const MOST_OWN_SHOWN = 3;

function challengesCard() {
  const challenges = [...store.offers.values()].filter(isChallenge);
  if (challenges.length === 0) return null;

  const items = challenges.map((challenge) =>
    h(
      "div.stack",
      { key: challenge.game },
      h("p", offerText(challenge), " ", h("span.quiet", challenge.rules)),
      h("div.buttons", offerButtons(challenge)),
    ),
  );
  return card("Challenges", items);
}

/** The player's games: first those that wait for them, then the urgent ones, and then the newest. */
function ownGamesCard() {
  const games = ownGames().reverse();
  if (games.length === 0) return null;
  const priority = (/** @type {import("../store.js").Game} */ game) =>
    2 * Number(awaitsPlayer(game)) + Number(isUrgent(game));
  games.sort((one, other) => priority(other) - priority(one));

  const entries = games.map((game) =>
    entry({
      hash: game.game,
      title: versus(game.seats),
      detail: termsText({ ...game, ending: game.position.ending }),
      action: awaitsPlayer(game) ? `● ${headline(game)}` : h("span.quiet", headline(game)),
    }),
  );
  const folded = entries.slice(MOST_OWN_SHOWN);
  return card(
    "Your games",
    entryList(entries.slice(0, MOST_OWN_SHOWN)),
    folded.length > 0 && h("details", h("summary", `${folded.length} more`), entryList(folded)),
  );
}

/** @param {Wire.Lobby} lobby */
function otherGamesCard({ open, playing }) {
  const ownCodes = ownGames().map(({ game }) => game);
  /** @param {Wire.Listing} listing */
  const isOthers = ({ game }) => !ownCodes.includes(game);
  /** @param {Wire.Listing} listing @param {string} hash @param {string} action */
  const listingEntry = (listing, hash, action) =>
    entry({ hash, title: versus(listing.seats), detail: termsText(listing), action });

  const entries = [
    ...open.filter(isOthers).map((listing) => listingEntry(listing, listing.game, "Join")),
    ...playing
      .filter(isOthers)
      .map((listing) => listingEntry(listing, `watch/${listing.game}`, "Watch")),
  ];
  return card("Games", entryList(entries, "None to join or watch just now."));
}

/** @param {Wire.Lobby} lobby */
function tournamentsCard({ tournaments = [] }) {
  const entries = tournaments.map(({ tournament, name, entrants, status }) =>
    entry({
      hash: tournament,
      title: name,
      detail: counted(entrants, "entrant"),
      action: status === "waiting" ? "Open" : "Under way",
    }),
  );
  return card(
    "Tournaments",
    entryList(entries, "None just now."),
    h(
      "div.buttons",
      linkButton("Make one", "organise"),
      linkButton("Past ones", "tournaments"),
      wallLink(),
    ),
  );
}

function classesCard() {
  const entries = classEntries();
  return entries.length > 0 && card("Your classes", entryList(entries));
}

const teachingCard = () =>
  card(
    "For teachers",
    h("p.quiet", "Set tasks, see who is stuck, and pair everyone off."),
    h("div.buttons", linkButton("Teach a class", "teach")),
  );

/** @param {Wire.Lobby} lobby */
function playersCard({ players, player_count }) {
  const items = players.map(({ name, kind, seeking, seated }) => {
    const notes = [kind === "bot" && "bot", seeking && "looking", seated && "playing"];
    const notesText = notes.filter(Boolean).join(", ");
    const href = `#${playerHash("player", name)}`;
    return h("li", h("a", { href }, h("bdi", name), " ", h("small", notesText)));
  });
  return card(`${counted(player_count, "player")} here`, h("ul.people", items));
}

/** @param {import("../parts/fields.js").Form} form */
function joinForm(form) {
  const onsubmit = () => {
    if (/:\/\/[^#]*$/.test(form.code)) toast("That link has no code in it.");
    else location.hash = readCode(form.code).hash;
  };
  const field = codeField("Have a code?", form, "code");
  return h("form.card.inline", { onsubmit }, field, submitButton("Join", { primary: false }));
}

export function homeView() {
  const drawSetup = setupForm();
  const form = { code: "" };

  return () => {
    const lobby = followLobby();
    const main = [
      h("h1", "Play Nim"),
      classesCard(),
      challengesCard(),
      ownGamesCard(),
      drawSetup(),
    ];
    const aside = [
      joinForm(form),
      teachingCard(),
      lobby && [otherGamesCard(lobby), tournamentsCard(lobby), playersCard(lobby)],
    ];
    return twoColumns(main, aside);
  };
}
