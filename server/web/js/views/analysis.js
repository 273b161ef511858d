// The analysis board: any position, with moves for both sides and each one judged.

import { legalIn } from "../answers.js";
import { ask, Refused } from "../connection.js";
import { h, redraw } from "../dom.js";
import { useKeys } from "../keys.js";
import { board } from "../parts/board.js";
import { Coach } from "../parts/coach.js";
import { button, card, goalLabel, liveStatus, placeholder, twoColumns } from "../parts/controls.js";
import { copyField } from "../parts/invite.js";
import { Picker } from "../parts/picker.js";
import { PositionForm } from "../parts/position-form.js";
import { Tabulations } from "../parts/tabulations.js";
import { oneAtATime } from "../taps.js";
import { capitalised, counted, moveText } from "../words.js";

/**
 * The server's moves and the page's may have their fields in different orders, so words compare them.
 * @param {Wire.Move} one
 * @param {Wire.Move | undefined} other
 */
const readsTheSame = (one, other) => other != null && moveText(one) === moveText(other);

class AnalysisBoard {
  #picker = new Picker();
  #coach = new Coach();
  #form = new PositionForm();
  #tabulations = new Tabulations();
  /** @type {Wire.Explored | undefined} */
  #line;
  /** Why the link could not be opened. @type {string | undefined} */
  #error;

  /** @param {string} link It is empty for the default game. */
  async open(link) {
    try {
      await this.#explore({ link: link || undefined });
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.#error = error.message;
    }
    redraw();
  }

  /** The address follows the board, so that a reload or a copy of it shows the same. */
  #explore = oneAtATime(async (/** @type {Wire.Explore} */ asked) => {
    const { hash } = location;
    this.#line = await ask({ type: "explore", ...asked }, ["explored"]);
    if (location.hash === hash) history.replaceState(null, "", `#analysis/${this.#line.link}`);
  });

  /** @param {Wire.Explored} line @param {number} ply */
  async #goTo({ start, moves }, ply) {
    if (ply >= 0 && ply <= moves.length) await this.#explore({ position: start, moves, ply });
  }

  /**
   * A move other than the line's next one replaces the rest of it.
   * @param {Wire.Explored} line
   * @param {Wire.Move} move
   */
  #play(line, move) {
    const { start, moves, ply } = line;
    if (readsTheSame(move, moves[ply])) return this.#goTo(line, ply + 1);
    return this.#explore({ position: start, moves: [...moves.slice(0, ply), move] });
  }

  draw() {
    const line = this.#line;
    if (!line) return placeholder(this.#error);
    const { start, position, moves, ply } = line;
    this.#picker.setTurn(line.link);
    const back = () => this.#goTo(line, ply - 1);
    const forward = () => this.#goTo(line, ply + 1);
    useKeys({ ArrowLeft: back, ArrowRight: forward });

    const { panel, figures } = this.#coach.draw({
      position,
      move: this.#picker.chosen,
      players: 2,
    });
    const scene = { position, start, ply, last: moves[ply - 1], figures };
    const legal = legalIn(position).answer?.legal;
    const main = [
      h("header.heading", h("h1", `Analysis: ${line.title}`), goalLabel(start.ending)),
      liveStatus({
        title: line.verdict,
        detail: this.#chosenText(line) ?? line.rules,
        look: "tall",
      }),
      legal?.length === 0
        ? board(scene)
        : this.#picker.draw(scene, legal ?? [], (move) => this.#play(line, move)),
      h(
        "div.confirm",
        button("← Take back", back, { repeats: true, disabled: ply === 0 }),
        button("Forward →", forward, { repeats: true, disabled: ply === moves.length }),
      ),
      this.#optionsCard(line),
      this.#tabulations.draw(start, position),
    ];
    const aside = [
      panel,
      this.#form.draw(start, (position) => this.#explore({ position })),
      this.#lineCard(line),
      card("Share this board", copyField(`analysis/${line.link}`, "Link to this board")),
    ];
    return twoColumns(main, aside);
  }

  /** @param {Wire.Explored} line */
  #chosenText({ judged }) {
    const option = judged?.options.find(({ move }) => readsTheSame(move, this.#picker.chosen));
    return (
      option && `${capitalised(moveText(option.move))}: that ${option.wins ? "wins" : "loses"}.`
    );
  }

  /** @param {Wire.Explored} line */
  #optionsCard(line) {
    const { options = [], more } = line.judged ?? {};
    if (options.length === 0) return null;

    const items = options.map(({ move, wins }) => {
      const props = { class: wins ? "kept" : "mistake", onclick: () => this.#play(line, move) };
      const mark = h("em", wins ? "✓ wins" : "✗ loses");
      return h("li", h("button", props, h("span", capitalised(moveText(move))), mark));
    });
    const winning = options.filter(({ wins }) => wins).length;
    return card(
      more ? "Some of the moves" : `${counted(options.length, "move")}, ${winning} winning`,
      more &&
        h("p.quiet", "There are too many to list. These are the first, and then winning ones."),
      h("ol.moves.options", items),
    );
  }

  /** @param {Wire.Explored} line */
  #lineCard(line) {
    const items = line.moves.map((move, index) => {
      const props = {
        "aria-current": index + 1 === line.ply,
        onclick: () => this.#goTo(line, index + 1),
      };
      const who = index % 2 ? "Second" : "First";
      return h(
        "li",
        h("button", props, h("small", index + 1), h("span", `${who} ${moveText(move, "past")}`)),
      );
    });
    return items.length > 0 && card("Moves so far", h("ol.moves", items));
  }
}

/** @param {string} link */
export function view(link) {
  const analysis = new AnalysisBoard();
  analysis.open(link);
  return () => analysis.draw();
}
