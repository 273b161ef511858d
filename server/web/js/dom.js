// Views describe the page; this makes the document match. Strings only ever become text.

/** @typedef {Tag | string | number | false | null | undefined | Children} Child */
/** @typedef {Child[]} Children */
/** @typedef {Record<string, unknown>} Props */

const TICK_MS = 200;

/** The description of an element. */
class Tag {
  /** @param {string} name @param {Props} props @param {Child[]} children */
  constructor(name, props, children) {
    this.name = name;
    this.props = props;
    this.children = children;
  }
}

/**
 * Describes an element, such as `h("p.quiet", { id: "x" }, "text")`. A changed `key` makes a new
 * element, and a changed `subject` replaces what is being typed in a field. `vars` are CSS
 * variables, and the page is redrawn after any `on…` handler.
 * @param {string} selector
 * @param {Props | Child} [first]
 * @param {Child[]} rest
 */
export function h(selector, first, ...rest) {
  const [name, ...classes] = selector.split(".");
  const hasProps = first?.constructor === Object;
  const props = hasProps ? { .../** @type {Props} */ (first) } : {};
  const children = hasProps ? rest : [/** @type {Child} */ (first), ...rest];

  props.class = [classes, props.class].flat().filter(Boolean).join(" ") || null;
  return new Tag(name, props, children);
}

/** The description that each element was last made to match. @type {WeakMap<Node, Tag>} */
const drawn = new WeakMap();

/** @param {Child} child @returns {Exclude<Child, Children>[]} */
const flatten = (child) => (Array.isArray(child) ? child.flatMap(flatten) : [child]);

/**
 * Makes an element's children match their description. A child that is `false` or null becomes
 * empty text, so its neighbours stay where they are, and keep their focus and what was typed.
 * @param {Element} parent
 * @param {Child} children
 */
export function patch(parent, children) {
  const oldNodes = [...parent.childNodes];
  const wanted = flatten(children);

  for (const [index, child] of wanted.entries()) {
    const old = oldNodes[index];
    const node = child instanceof Tag ? patchElement(old, child) : patchText(old, child);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  }
  for (const extra of oldNodes.slice(wanted.length)) extra.remove();
}

/** @param {Node | undefined} old @param {Exclude<Child, Tag | Children>} child */
function patchText(old, child) {
  const text = child || child === 0 ? `${child}` : "";
  const node = old instanceof Text ? old : new Text();
  if (node.data !== text) node.data = text;
  return node;
}

/**
 * The old element made to match a tag, or a new one if it is of another kind.
 * @param {Node | undefined} old
 * @param {Tag} tag
 */
function patchElement(old, tag) {
  const oldTag = old && drawn.get(old);
  const isReused =
    old instanceof HTMLElement && oldTag?.name === tag.name && oldTag.props.key === tag.props.key;
  const node = isReused ? old : document.createElement(tag.name);
  const oldProps = isReused ? oldTag.props : {};

  // A `select` takes its value only once it has its options.
  patch(node, tag.children);
  for (const name of Object.keys({ ...oldProps, ...tag.props })) {
    const value = tag.props[name];
    if (name === "checked" || name === "value") {
      const keepsText = isBeingTypedIn(node) && oldProps.subject === tag.props.subject;
      if (!keepsText) Object.assign(node, { [name]: value ?? "" });
    } else if (name !== "key" && name !== "subject" && value !== oldProps[name]) {
      setProp(node, name, value);
    }
  }
  drawn.set(node, tag);
  return node;
}

/** @param {HTMLElement} node */
const isBeingTypedIn = (node) =>
  node === document.activeElement &&
  node.matches("textarea, input:not([type=checkbox], [type=radio], [readonly])");

/** @param {HTMLElement} node @param {string} name @param {unknown} value */
function setProp(node, name, value) {
  // For a screen reader, "false" says something that a missing attribute does not.
  const isAbsent = value == null || (value === false && !name.startsWith("aria-"));

  if (name.startsWith("on")) {
    Object.assign(node, { [name]: typeof value === "function" ? withRedraw(value) : null });
  } else if (name === "vars") {
    for (const [variable, setting] of Object.entries(value ?? {})) {
      node.style.setProperty(`--${variable}`, setting);
    }
  } else if (isAbsent) {
    node.removeAttribute(name);
  } else {
    node.setAttribute(name, `${value}`);
  }
}

/** The buttons and forms whose work is not yet done. @type {WeakSet<EventTarget>} */
const busy = new WeakSet();

/**
 * Wraps a handler, to redraw after it and again after any promise that it returns. Until then, a
 * button or a form does not act a second time.
 * @param {Function} handler
 */
const withRedraw = (handler) => (/** @type {Event} */ event) => {
  if (event.type === "submit") event.preventDefault();
  const actsOnce = event.type === "click" || event.type === "submit";
  const control = actsOnce ? event.currentTarget : null;
  if (control && busy.has(control)) return;

  if (control) busy.add(control);
  new Promise((resolve) => resolve(handler(event))).finally(() => {
    if (control) busy.delete(control);
    redraw();
  });
  redraw();
};

let draw = () => {};
let isRedrawQueued = false;
let isTickQueued = false;

/** Sets the function that draws the page, and draws it. @param {() => void} drawPage */
export function drawWith(drawPage) {
  draw = drawPage;
  redraw();
}

/** Draws the page once the running code is done, however often it is asked. */
export function redraw() {
  if (isRedrawQueued) return;
  isRedrawQueued = true;
  queueMicrotask(() => {
    isRedrawQueued = false;
    draw();
  });
}

/** Draws the page again shortly, for a view that shows a running time. */
export function keepTicking() {
  if (isTickQueued) return;
  isTickQueued = true;
  setTimeout(() => {
    isTickQueued = false;
    redraw();
  }, TICK_MS);
}
