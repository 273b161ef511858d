// Views describe the page; this makes the document match. Strings only ever become text.

/** @typedef {Tag | string | number | false | null | undefined | Kids} Kid */
/** @typedef {Kid[]} Kids */
/** @typedef {Record<string, unknown>} Props */

class Tag {
  /** @param {string} name @param {Props} props @param {Kid[]} kids */
  constructor(name, props, kids) {
    this.name = name;
    this.props = props;
    this.kids = kids;
  }
}

/**
 * Describes an element, such as `h("p.quiet", { id: "x" }, "text")`. A changed `key` makes a new
 * element, `vars` are CSS variables, and the page is redrawn after any `on…` handler.
 * @param {string} selector @param {Props | Kid} [first] @param {Kid[]} kids
 */
export function h(selector, first, ...kids) {
  const [name, ...classes] = selector.split(".");
  const hasProps = first?.constructor === Object;
  const props = hasProps ? { .../** @type {Props} */ (first) } : {};
  props.class = [classes, props.class].flat().filter(Boolean).join(" ") || null;
  return new Tag(name, props, hasProps ? kids : [/** @type {Kid} */ (first), ...kids]);
}

/** @type {WeakMap<Node, Tag>} */
const drawn = new WeakMap();

/** @param {Kid} kid @returns {Exclude<Kid, Kids>[]} */
const flatten = (kid) => (Array.isArray(kid) ? kid.flatMap(flatten) : [kid]);

/** A kid that is left out keeps its place, so its neighbours keep their focus and their text.
 * @param {Element} parent @param {Kid} kids */
export function patch(parent, kids) {
  const nodes = [...parent.childNodes];
  const wanted = flatten(kids);
  wanted.forEach((kid, at) => {
    const old = nodes[at];
    const node = kid instanceof Tag ? element(old, kid) : text(old, kid || (kid === 0 ? 0 : ""));
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  for (const extra of nodes.slice(wanted.length)) extra.remove();
}

/** @param {Node | undefined} old @param {string | number} words */
function text(old, words) {
  const node = old instanceof Text ? old : new Text();
  if (node.data !== `${words}`) node.data = `${words}`;
  return node;
}

/** @param {Node | undefined} old @param {Tag} tag */
function element(old, tag) {
  const was = old && drawn.get(old);
  const fits =
    old instanceof HTMLElement && was?.name === tag.name && was.props.key === tag.props.key;
  const node = fits ? old : document.createElement(tag.name);
  const before = fits ? was.props : {};
  patch(node, tag.kids);
  for (const name of Object.keys({ ...before, ...tag.props })) {
    const value = tag.props[name];
    if (name === "checked" || name === "value") {
      const isTyping =
        node === document.activeElement && node.matches("input:not([type=checkbox], [type=radio])");
      if (!isTyping) Object.assign(node, { [name]: value ?? "" });
    } else if (value !== before[name] && name !== "key") assign(node, name, value);
  }
  drawn.set(node, tag);
  return node;
}

/** @param {HTMLElement} node @param {string} name @param {unknown} value */
function assign(node, name, value) {
  if (name.startsWith("on")) {
    /** @param {Event} event */
    const handle = (event) => {
      if (event.type === "submit") event.preventDefault();
      if (typeof value === "function") Promise.resolve(value(event)).finally(redraw);
      redraw();
    };
    Object.assign(node, { [name]: value ? handle : null });
  } else if (name === "vars") {
    for (const [key, to] of Object.entries(value ?? {})) node.style.setProperty(`--${key}`, to);
  } else if (value == null || (value === false && !name.startsWith("aria-"))) {
    node.removeAttribute(name);
  } else node.setAttribute(name, `${value}`);
}

let draw = () => {};
let isDue = false;
let tick = 0;

/** @param {() => void} drawing */
export function drawWith(drawing) {
  draw = drawing;
  redraw();
}

export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
}

/** For a view that shows a running time. */
export function keepTicking() {
  if (tick) return;
  tick = setTimeout(() => {
    tick = 0;
    redraw();
  }, 200);
}
