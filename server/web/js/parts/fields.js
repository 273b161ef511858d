// The fields of forms, each with its label.

import { h } from "../dom.js";
import { clockText, variantName } from "../words.js";

/**
 * Each field's text, by name. A field writes to it as it changes.
 * @typedef {Record<string, string>} Form
 */
/** One of the things to choose from. @typedef {[value: string, label: string]} Option */

/** The clocks on offer, as seconds at the start and seconds a move. */
const CLOCKS = ["", "30+0", "60+1", "180+2", "600+5"];

/** The answers to "The last move". @type {Option[]} */
export const ENDINGS = [
  ["normal", "Wins"],
  ["misere", "Loses"],
];

/** @param {Event} event */
export const typedText = (event) => /** @type {HTMLInputElement} */ (event.target).value;

/**
 * A handler that copies a field into its form.
 * @param {Form} form
 * @param {string} name
 */
const writeTo = (form, name) => (/** @type {Event} */ event) => {
  form[name] = typedText(event);
};

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} set */
export function checkbox(label, checked, set) {
  const input = h("input", { type: "checkbox", checked, onchange: () => set(!checked) });
  return h("label.toggle", input, label);
}

/**
 * A checkbox whose text in the form is "on" or empty.
 * @param {string} label
 * @param {Form} form
 * @param {string} name
 */
export const checkboxField = (label, form, name) =>
  checkbox(label, Boolean(form[name]), (checked) => {
    form[name] = checked ? "on" : "";
  });

/**
 * @param {string} label
 * @param {Form} form
 * @param {string} name
 * @param {import("../dom.js").Props} [props] Further properties of the input.
 */
export function textField(label, form, name, props) {
  const input = h("input", {
    name,
    autocomplete: "off",
    value: form[name],
    oninput: writeTo(form, name),
    ...props,
  });
  return h("label.field", { key: name }, h("span", label), input);
}

/** @param {string} label @param {Form} form @param {string} name */
export const codeField = (label, form, name) =>
  textField(label, form, name, {
    required: true,
    autocapitalize: "characters",
    spellcheck: "false",
  });

/** @param {string} label @param {Form} form @param {string} name @param {Option[]} options */
export function selectField(label, form, name, options) {
  const items = options.map(([value, text]) => h("option", { value }, text));
  const select = h("select", { name, value: form[name], onchange: writeTo(form, name) }, items);
  return h("label.field", { key: name }, h("span", label), select);
}

/** @param {string} label @param {Form} form @param {string} name @param {Option[]} options */
export function radioField(label, form, name, options) {
  const items = options.map(([value, text]) => {
    const checked = form[name] === value;
    const input = h("input", {
      type: "radio",
      name,
      value,
      checked,
      onchange: writeTo(form, name),
    });
    return h("label", input, h("span", text));
  });
  return h(
    "fieldset.field.choice",
    { key: name },
    h("legend", label),
    h("div", { class: items.length > 4 && "many" }, items),
  );
}

/**
 * Options that are their own labels.
 * @param {(string | number)[]} values
 * @returns {Option[]}
 */
export const plainOptions = (values) => values.map((value) => [`${value}`, `${value}`]);

/** The whole numbers from `least` to `most`. @param {number} least @param {number} most */
export const numberOptions = (least, most) =>
  plainOptions(Array.from({ length: most - least + 1 }, (_, index) => least + index));

/** @param {string} text Such as `180+2`, in seconds. Empty text names no clock. */
export function readClock(text) {
  if (!text) return undefined;
  const [initial, increment] = text.split("+").map(Number);
  return { initial_ms: initial * 1000, increment_ms: increment * 1000 };
}

/** @param {Form} form @param {string} noClock What it means to name no clock. */
export function clockField(form, noClock) {
  /** @type {Option[]} */
  const options = CLOCKS.map((text) => {
    const clock = readClock(text);
    return [text, clock ? clockText(clock) : noClock];
  });
  return selectField("Clock", form, "clock", options);
}

/** @param {Wire.Preset[]} presets */
export const variantsOf = (presets) => [
  ...new Set(presets.map(({ position }) => position.variant)),
];

/** @param {Form} form @param {Wire.Preset[]} presets */
export function variantField(form, presets) {
  /** @type {Option[]} */
  const options = variantsOf(presets).map((name) => [name, variantName(name)]);
  return selectField("Game", form, "variant", options);
}
