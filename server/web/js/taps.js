// Makes a double tap act once, even where its second half lands on a button that has just appeared.

const DOUBLE_TAP_MS = 400;
const SAME_SPOT_PX = 24;

/** The latest tap on a button, a stone or a link, until the mouse moves away. @type {MouseEvent | null} */
let latest = null;

/** @param {MouseEvent} event @param {MouseEvent} earlier */
const isAtSameSpot = (event, earlier) =>
  Math.hypot(event.clientX - earlier.clientX, event.clientY - earlier.clientY) <= SAME_SPOT_PX;

/** @param {MouseEvent} event */
function dropSecondTap(event) {
  const control = event.target instanceof Element && event.target.closest("a, .button, .stone");
  const isByKeyboard = event.detail === 0;
  if (!control || control.hasAttribute("data-repeats") || isByKeyboard) return;

  // Neighbouring stones are close together, and may well be tapped in quick succession.
  const isSameControl = latest?.target instanceof Node && control.contains(latest.target);
  if (control.matches(".stone") && !isSameControl) latest = null;

  const isSecond =
    latest && event.timeStamp - latest.timeStamp < DOUBLE_TAP_MS && isAtSameSpot(event, latest);
  if (isSecond) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    latest = event;
  }
}

/** A key that is held down presses a button once. @param {KeyboardEvent} event */
function dropHeldEnter(event) {
  const repeats = event.target instanceof Element && event.target.hasAttribute("data-repeats");
  if (event.key === "Enter" && event.repeat && !repeats) event.preventDefault();
}

export function guardAgainstDoubleTaps() {
  addEventListener("click", dropSecondTap, { capture: true });
  addEventListener("keydown", dropHeldEnter, { capture: true });
  addEventListener("mousemove", (event) => {
    if (latest && !isAtSameSpot(event, latest)) latest = null;
  });
}

/**
 * Wraps some work that several controls can start, so that none starts it while it is under way.
 * @template T
 * @param {(given: T) => Promise<void>} work
 */
export function oneAtATime(work) {
  let isUnderWay = false;
  return async (/** @type {T} */ given) => {
    if (isUnderWay) return;
    isUnderWay = true;
    try {
      await work(given);
    } finally {
      isUnderWay = false;
    }
  };
}
