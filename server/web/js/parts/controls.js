// Buttons, fields and tables, each with its label.

import { h } from "../dom.js";
import { clockText, variantName } from "../words.js";

/** @import { Kid } from "../dom.js" */
/** @typedef {Record<string, string>} Form Each field's text, by name. */

/** @param {Kid} label @param {() => unknown} onclick */
export const button = (label, onclick, kind = "", off = false) =>
  h(
    "button.button",
    { type: "button", class: kind, "aria-disabled": off || null, onclick: !off && onclick },
    label,
  );

/** @param {Kid} label */
export const submit = (label, kind = "primary") => h("button.button", { class: kind }, label);

/** @param {Kid} label @param {string} hash */
export const goTo = (label, hash, kind = "") =>
  h("a.button", { href: `#${hash}`, class: kind }, label);

/** The wall gets a tab of its own, so that this one can go on playing. */
export const wallLink = (hash = "wall") =>
  h("a.button", { href: `#${hash}`, target: "_blank", rel: "noopener" }, "Wall view");

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} set */
export const toggle = (label, checked, set) =>
  h(
    "label.toggle",
    h("input", { type: "checkbox", checked, onchange: () => set(!checked) }),
    label,
  );

/** @param {Event} event */
export const typed = (event) => /** @type {HTMLInputElement} */ (event.target).value;

/** @param {Form} form @param {string} name */
const into = (form, name) => (/** @type {Event} */ event) =>
  Object.assign(form, { [name]: typed(event) });

/** @param {string} label @param {Form} form @param {string} name @param {import("../dom.js").Props} [more] */
export const field = (label, form, name, more) =>
  h(
    "label.field",
    { key: name },
    h("span", label),
    h("input", {
      name,
      autocomplete: "off",
      value: form[name],
      oninput: into(form, name),
      ...more,
    }),
  );

/** @param {string} label @param {Form} form @param {string} name @param {string[][]} options Values and labels. */
export const select = (label, form, name, options) =>
  h(
    "label.field",
    { key: name },
    h("span", label),
    h(
      "select",
      { name, value: form[name], onchange: into(form, name) },
      options.map(([value, text]) => h("option", { value }, text)),
    ),
  );

/** @param {string} label @param {Form} form @param {string} name @param {string[][]} options */
export const choice = (label, form, name, options) =>
  h(
    "fieldset.field.choice",
    { key: name },
    h("legend", label),
    h(
      "div",
      options.map(([value, text]) =>
        h(
          "label",
          h("input", {
            type: "radio",
            name,
            value,
            checked: form[name] === value,
            onchange: into(form, name),
          }),
          h("span", text),
        ),
      ),
    ),
  );

/** @param {string} text Such as `180+2`, in seconds. */
export function readClock(text) {
  const [initial_ms, increment_ms] = text.split("+").map((seconds) => Number(seconds) * 1000);
  return text ? { initial_ms, increment_ms } : undefined;
}

/** @param {Form} form @param {string} none What it means to name no clock. */
export const clockSelect = (form, none) =>
  select(
    "Clock",
    form,
    "clock",
    ["", "30+0", "60+1", "180+2", "600+5"].map((text) => {
      const clock = readClock(text);
      return [text, clock ? clockText(clock) : none];
    }),
  );

/** @param {Wire.Preset[]} presets */
export const variantsOf = (presets) => [
  ...new Set(presets.map(({ position }) => position.variant)),
];

/** @param {Form} form @param {Wire.Preset[]} presets */
export const variantSelect = (form, presets) =>
  select(
    "Game",
    form,
    "variant",
    variantsOf(presets).map((name) => [name, variantName(name)]),
  );

/** A button that asks before it acts. */
export function careful() {
  let asking = "";
  /** @param {string} label @param {() => unknown} act */
  return (label, act) => {
    /** @param {boolean} yes */
    const answer = (yes) => () => {
      asking = "";
      return yes && act();
    };
    const ask = () => {
      asking = label;
    };
    return h(
      "span.buttons",
      asking === label ? button("No, go on", answer(false)) : button(label, ask),
      asking === label && button(`Yes, ${label.toLowerCase()}`, answer(true), "primary"),
    );
  };
}

/** @param {string} title @param {Kid[]} kids */
export const card = (title, ...kids) => h("section.card", h("h2", title), kids);

/** @param {string | undefined} text */
export const fault = (text) => text && h("p.fault", { role: "alert" }, text);

/** @param {string | undefined} why Nothing, while the answer is on its way. */
export const missing = (why) =>
  why
    ? h("div.narrow", h("h1", "Nothing to show"), fault(why), goTo("Back to the lobby", ""))
    : h("h1.waiting", "Loading…");

/** A table that can be scrolled sideways by keyboard too.
 * @param {string} label @param {Kid[]} heads @param {Kid[]} rows */
export const table = (label, heads, rows, kind = "") =>
  h(
    "div.scroll",
    { tabindex: 0, role: "group", "aria-label": label },
    h(
      "table",
      { class: kind },
      h(
        "thead",
        h(
          "tr",
          heads.map((head) => h("th", { scope: "col" }, head)),
        ),
      ),
      h("tbody", rows),
    ),
  );

/** @param {Kid[]} values */
export const cells = (values) => values.map((value) => h("td", value));

/** A line of a list that leads somewhere.
 * @param {string} hash @param {Kid} title @param {Kid} detail @param {Kid} action */
export const entry = (hash, title, detail, action) =>
  h(
    "li",
    { key: hash },
    h(
      "a.entry",
      { href: `#${hash}` },
      h("span", h("b", title), h("small", detail)),
      h("em", action),
    ),
  );
