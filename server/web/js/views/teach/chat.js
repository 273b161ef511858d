// All that a class's pupils have said in its games.

import { ask } from "../../connection.js";
import { h, redraw } from "../../dom.js";
import { button, card } from "../../parts/controls.js";
import { checkbox } from "../../parts/fields.js";
import { Markbook } from "./markbook.js";
import { manage } from "./requests.js";

/** @param {Wire.ClassChatLine} line */
function chatLine({ game, name, text, at_ms }) {
  const when = new Date(at_ms).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return h(
    "li.entry",
    h("span", h("b", h("bdi", name)), " ", h("bdi", text), h("small", `${when} · game ${game}`)),
  );
}

/** @returns {import("./class.js").Tab} */
export function chatView() {
  /** @type {Wire.ClassChat | undefined} */
  let page;
  /** Where the page on show begins. The latest one follows the talk. @type {number | undefined} */
  let before;
  /** What the page on show was read for. */
  let readFor = "";
  let isReading = false;

  /** @param {string} code */
  const read = async (code) => {
    isReading = true;
    try {
      page = await ask({ type: "class_chat", class: code, before }, ["class_chat"]);
    } finally {
      isReading = false;
      redraw();
    }
  };
  /** @param {number | undefined} start */
  const turnTo = (start) => () => {
    before = start;
  };

  return (known) => {
    const code = known.class;
    const wanted =
      before === undefined ? `latest ${Markbook.of(known).chatLineCount}` : `${before}`;
    if (wanted !== readFor && !isReading) {
      readFor = wanted;
      read(code);
    }

    const lines = page?.lines.map(chatLine) ?? [];
    return h(
      "div.narrow",
      checkbox("Pupils may chat in their games", known.settings.chat, (chat) =>
        manage(code, { kind: "settings", chat }),
      ),
      card(
        "What pupils have said, the latest first",
        lines.length > 0 ? h("ol.entries", lines) : h("p.quiet", "Nothing."),
      ),
      h(
        "div.buttons",
        before !== undefined && button("Back to the latest", turnTo(undefined)),
        page?.next != null && button("Earlier lines", turnTo(page.next)),
      ),
    );
  };
}
