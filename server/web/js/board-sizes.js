// Measures the boards in a browser whose styles cannot, since it has no container units.

const hasContainerUnits = CSS.supports("width", "1cqw");

/** Tells each board how much room it has for stones. */
export function measureBoards() {
  if (hasContainerUnits) return;

  const boards = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".board")]);
  // All are measured before any is changed, so that the page is laid out only once.
  const sizes = boards.map(contentSize);
  for (const [index, { width, height }] of sizes.entries()) {
    boards[index].style.setProperty("--width", `${width}px`);
    boards[index].style.setProperty("--height", `${height}px`);
  }
}

/** @param {HTMLElement} element */
function contentSize(element) {
  const { paddingLeft, paddingTop } = getComputedStyle(element);
  return {
    width: element.clientWidth - 2 * Number.parseFloat(paddingLeft),
    height: element.clientHeight - 2 * Number.parseFloat(paddingTop),
  };
}
