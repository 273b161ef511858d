// A box for text that is typed, pasted or read from a file.

import { h } from "../../dom.js";
import { typedText } from "../../parts/fields.js";

/** Unlike `File.text`, a `FileReader` heeds a byte-order mark. @param {File} file @returns {Promise<string>} */
const textOf = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });

/**
 * @param {string} label
 * @param {{ text: string }} form
 * @param {string} placeholder
 */
export function textSource(label, form, placeholder) {
  const oninput = (/** @type {Event} */ event) => {
    form.text = typedText(event);
  };
  const onchange = async (/** @type {Event} */ event) => {
    const chooser = /** @type {HTMLInputElement} */ (event.target);
    const file = chooser.files?.[0];
    if (file) form.text = await textOf(file);
    // The same file may be chosen again, once it has been mended.
    chooser.value = "";
  };

  const box = h("textarea", {
    rows: 6,
    spellcheck: "false",
    placeholder,
    value: form.text,
    oninput,
  });
  const chooser = h("input.visually-hidden", { type: "file", accept: ".csv,.tsv,.txt", onchange });
  return [
    h("label.field", h("span", label), box),
    h("div.buttons", h("label.button.chooser", chooser, "Or choose a CSV or text file")),
  ];
}
