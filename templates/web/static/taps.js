// Makes a tap act once, on every screen.
//
// After a tap on a control, an invisible cover lies under the finger until the answer is on show and the time of
// a double tap has passed. So a second tap never lands on what has moved there, nor answers a question that the
// player has not seen. A control that is meant to be tapped again and again is covered only once it has gone.

const CONTROLS = "a[href], button, summary, label, [type=checkbox], [type=radio]";
const REPEATING = ".stepper button, .counter button, #undo, #redo, [data-repeats]";
const DOUBLE_TAP = 450; // Milliseconds from the first tap,
const REACTION = 200; // and from a slow answer.
const WIDTH = 48; // Pixels. The middle of a neighbouring button stays free.

/** `answered()` gives a promise of the end of the requests under way. */
export function guardTaps(answered) {
  document.addEventListener("click", (event) => {
    const control = event.target.closest(CONTROLS);
    if (control && event.detail > 0) guard(control, event, answered); // A key's click has a detail of 0.
  }, true);
}

async function guard(control, { clientX: x, clientY: y }, answered) {
  const [doubleTapOver, id] = [pause(DOUBLE_TAP), control.id];
  let cover = control.matches(REPEATING) ? null : coverAt(x, y);
  await pause(0); // The tap's own request is made after its click.
  await answered();
  const isStillThere = control.id === id && control.contains(document.elementFromPoint(x, y));
  if (!isStillThere) cover ??= coverAt(x, y);
  await Promise.all([doubleTapOver, pause(REACTION)]);
  cover?.remove();
}

/** It stands outside the body, which an answer may replace. */
function coverAt(x, y) {
  const cover = document.createElement("div");
  const box = { left: `${x - WIDTH / 2}px`, top: `${y - WIDTH / 2}px`, width: `${WIDTH}px`, height: `${WIDTH}px` };
  Object.assign(cover.style, box, { position: "fixed", zIndex: 100, touchAction: "manipulation" });
  cover.addEventListener("mousedown", (event) => event.preventDefault()); // The focus stays where it is.
  return document.documentElement.appendChild(cover);
}

function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
