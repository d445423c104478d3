// What is under the pointer often changes after a click, so the second half of a double click, or
// the repeat of a held key, would press something that the person has not seen.
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 30;

/** A control that is meant to be pressed again and again, such as a step through a game. */
const repeatable = (event: Event) => (event.target as Element).closest("[data-repeatable]");

function drop(event: Event) {
  event.preventDefault();
  event.stopPropagation();
}

// Not every phone counts taps as a mouse counts clicks.
const isSecondTap = (tap: PointerEvent, before?: PointerEvent) =>
  !!before &&
  tap.pointerType === "touch" &&
  tap.timeStamp - before.timeStamp < DOUBLE_TAP_MS &&
  Math.hypot(tap.clientX - before.clientX, tap.clientY - before.clientY) < DOUBLE_TAP_PIXELS;

export function ignoreRepeats() {
  let lastPress: PointerEvent | undefined;
  let secondTap = false;
  let lastControl: Element | null = null;
  const onPress = (press: PointerEvent) => {
    secondTap = isSecondTap(press, lastPress);
    lastPress = press;
  };
  const onClick = (event: MouseEvent) => {
    const control = repeatable(event);
    // A click that comes from a key has no count.
    const repeated = event.detail > 1 || (event.detail === 1 && secondTap);
    if (repeated && (!control || control !== lastControl)) drop(event);
    else lastControl = control;
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.repeat && event.key === "Enter" && !repeatable(event)) drop(event);
  };
  addEventListener("pointerdown", onPress, { capture: true });
  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", onKeyDown, { capture: true });
}
