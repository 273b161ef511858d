// Entrants who need no browser: each is a TCP connection that plays when it is told to.

import { once } from "node:events";
import { connect } from "node:net";
import { createInterface } from "node:readline";

const FIRST_NAMES = "Ann Ben Chloé Dmitri Eve Farid Gus Hana Ida Jun".split(" ");
const LAST_NAMES = ["Li", "Okonkwo-Smith", "Müller"];

/** Thirty made-up names, the longest as long as a name may be. */
export const NAMES = LAST_NAMES.flatMap((last) => FIRST_NAMES.map((first) => `${first} ${last}`));
NAMES[1] = "Maximiliana Wolfeschlegelsteinha";

export class Entrant {
  #socket;
  #answers = new Map();
  #lastId = 0;
  /** The latest state of its game, with each move applied. */
  #game;
  #takes = 0;

  static async enter(rig, name, code) {
    const entrant = new Entrant();
    entrant.#socket = connect(rig.server.port, "127.0.0.1").on("error", () => {});
    await once(entrant.#socket, "connect");
    const lines = createInterface({ input: entrant.#socket }).on("error", () => {});
    lines.on("line", (line) => entrant.#receive(JSON.parse(line)));
    await entrant.ask({ type: "hello", version: 1, name });
    if (code) await entrant.ask({ type: "join", game: code });
    return entrant;
  }

  ask(request) {
    this.#lastId += 1;
    const id = this.#lastId;
    this.#socket.write(`${JSON.stringify({ ...request, id })}\n`);
    return new Promise((resolve) => this.#answers.set(id, resolve));
  }

  /** From now on it takes up to so many stones from the first row that has any. */
  play(takes = 1) {
    this.#takes = takes;
    this.#move();
  }

  leave() {
    this.#socket.destroy();
  }

  #receive(message) {
    if (message.type === "state") this.#game = message;
    if (message.type === "moved") Object.assign(this.#game, message);
    if (["state", "moved"].includes(message.type)) this.#move();
    this.#answers.get(message.re)?.(message);
  }

  #move() {
    if (!this.#takes || !this.#game || this.#game.turn !== this.#game.you) return;
    const { game, ply, position } = this.#game;
    const heap = position.heaps.findIndex(Boolean);
    const take = Math.min(this.#takes, position.heaps[heap]);
    this.ask({ type: "move", game, ply, move: { heap, take } });
  }
}

export async function enterAll(rig, names, code) {
  const entrants = [];
  for (const name of names) entrants.push(await Entrant.enter(rig, name, code));
  return entrants;
}

/** Makes a tournament, and gives its code and a function that sends its organiser's requests. */
export async function organise(rig, terms) {
  const organiser = await Entrant.enter(rig, "organiser");
  const { tournament } = await organiser.ask({ type: "organise", name: "Friday cup", ...terms });
  return [tournament, (type, more) => organiser.ask({ type, tournament, ...more })];
}
