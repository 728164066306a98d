// Our users' buttons click twice. The second click would undo the first, or land on whatever the
// first has put under the pointer, so it is dropped here before any part of the page sees it.

// From the first click's release to the second one's press. It is the usual time for a double click.
const longestGapMs = 500;
const furthestPixels = 24;

// A test's pad counts every click, and in a text box a double click selects a word.
const controls = "a, button:not(.pad), summary, select, label, input";
const textBoxes = "textarea, input:not([type])";

function isOnControl({ target }: Event): boolean {
  return (
    target instanceof Element && target.closest(controls) !== null && !target.matches(textBoxes)
  );
}

export function dropSecondClicks(): void {
  let first: { x: number; y: number; releasedAt: number; wasOnControl: boolean } | undefined;
  let isDropping = false;

  function onPress(event: PointerEvent): void {
    const { clientX: x, clientY: y, timeStamp } = event;
    isDropping =
      first !== undefined &&
      timeStamp - first.releasedAt <= longestGapMs &&
      Math.hypot(x - first.x, y - first.y) <= furthestPixels &&
      (first.wasOnControl || isOnControl(event));
    if (!isDropping) first = { x, y, releasedAt: timeStamp, wasOnControl: isOnControl(event) };
  }

  function filter(event: MouseEvent): void {
    // A click that a key or a script makes has a count of 0.
    if (event.button !== 0 || (event.type === "click" && event.detail === 0)) return;
    if (event.type === "pointerdown") onPress(event as PointerEvent);
    if (event.type === "pointerup" && first && !isDropping) first.releasedAt = event.timeStamp;
    if (!isDropping) return;
    event.stopImmediatePropagation();
    // Preventing a pointer event would keep back the mouse events, and not what they do.
    if (!event.type.startsWith("pointer")) event.preventDefault();
  }

  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"] as const)
    addEventListener(type, filter, { capture: true });
}

// A key that types twice does the same with Enter or Space. Its echo comes sooner than this after
// the release.
const longestEchoMs = 300;
let first: { key: string; at: number } | undefined;

/** Moves the focus to a control, but only once the echo of the key that led here cannot press it. */
export function takeFocus(control?: HTMLElement | null): void {
  if (!first) control?.focus();
  else setTimeout(() => first && control?.focus(), longestEchoMs);
}

function forget(): void {
  first = undefined;
}

export function dropSecondPresses(): void {
  let isDropping = false;

  function filter(event: KeyboardEvent): void {
    const { key, timeStamp: at } = event;
    if (event.type === "keydown") {
      const pressesControl = (key === "Enter" || key === " ") && isOnControl(event);
      isDropping = pressesControl && first?.key === key && at - first.at <= longestEchoMs;
      first = pressesControl ? { key, at } : undefined;
    } else if (first) first.at = at;
    if (isDropping) event.preventDefault();
  }

  addEventListener("keydown", filter, { capture: true });
  addEventListener("keyup", filter, { capture: true });
  // Whoever has scrolled since, or has moved on to another control, means to press it.
  addEventListener("wheel", forget, { capture: true, passive: true });
  addEventListener("focusin", (event) => {
    if (isOnControl(event)) forget();
  });
}
