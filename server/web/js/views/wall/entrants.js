// All of a tournament's entrants in large type, a screenful at a time.

import { h, keepTicking } from "../../dom.js";
import { entrantCount, STANDINGS_PER_PAGE, standingsPage } from "../../parts/standings.js";

/** @import { Tournament } from "../../store.js" */

/** How long each screenful stays up. */
const TURN_MS = 8000;

/** The styles flow the list into columns, and those that do not fit lie off to the right. */
function screenfuls() {
  const list = document.querySelector(".entrant-list");
  if (!list) return 1;
  const gap = Number.parseFloat(getComputedStyle(list).columnGap) || 0;
  return Math.max(Math.ceil((list.scrollWidth + gap - 1) / (list.clientWidth + gap)), 1);
}

/** @param {Wire.Standing} entrant @param {boolean} hasResults */
const line = ({ rank, name, points, withdrawn, paused }, hasResults) =>
  h(
    "li",
    { class: (withdrawn || paused) && "quiet" },
    hasResults && h("span.rank", rank),
    h("bdi", name),
    hasResults && h("b", points),
  );

export class EntrantList {
  /** How many entrants come before the server's page that is on show. */
  #from = 0;
  /** Which screenful of that page is on show. */
  #screen = 0;
  #turnedAt = performance.now();

  /**
   * @param {Tournament} tournament
   * @param {number} [skipped] How many of the leaders are shown elsewhere.
   */
  draw(tournament, skipped = 0) {
    this.#turnIfDue(entrantCount(tournament));
    keepTicking();

    const page = standingsPage(tournament, this.#from).slice(this.#from === 0 ? skipped : 0);
    const hasResults = tournament.status !== "waiting";
    const lines = page.filter(({ dropped }) => !dropped).map((one) => line(one, hasResults));
    const list = h(
      "ol.entrant-list",
      { vars: { screen: this.#screen }, "aria-label": "Entrants" },
      lines,
    );
    return h("div.entrants", list);
  }

  /** @param {number} count */
  #turnIfDue(count) {
    const screens = screenfuls();
    if (performance.now() - this.#turnedAt > TURN_MS) {
      this.#turnedAt = performance.now();
      this.#screen += 1;
    }
    if (this.#screen >= screens) {
      this.#screen = 0;
      this.#from = this.#from + STANDINGS_PER_PAGE < count ? this.#from + STANDINGS_PER_PAGE : 0;
    }
  }
}
