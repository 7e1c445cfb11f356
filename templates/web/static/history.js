// The address bar, and the scroll that Back and a reload return to.
//
// Safari refuses more than 100 changes to the history in 10 seconds (30 on older iPhones). So an edit that keeps
// the address makes none, and a change that is refused is made later.

const RETRY = 2_000; // Milliseconds.
let retry;
const paneScrolls = new Map();

addEventListener("popstate", () => clearTimeout(retry));

/** With `isStep`, Back returns to the page now on show. */
export function showAddress(address, isStep) {
  clearTimeout(retry);
  if (!isStep && new URL(address, location.href).href === location.href) return;
  if (isStep) rememberScroll();
  if (!changeHistory(isStep ? "pushState" : "replaceState", isStep ? null : history.state, address)) {
    retry = setTimeout(showAddress, RETRY, address, isStep);
  }
}

export function rememberScroll() {
  const panes = [...document.querySelectorAll(".pane")].map((pane) => [pane.id, pane.scrollTop]);
  changeHistory("replaceState", { top: scrollY, panes });
}

export function restoreScroll() {
  if (!history.state?.panes) return;
  scrollTo(0, history.state.top);
  for (const [id, top] of history.state.panes) document.getElementById(id)?.scrollTo(0, top);
}

/** Call before a page changes. What it gives scrolls a pane that comes back to where the player left it. */
export function leavePane() {
  const find = () => document.querySelector("[data-keeps-scroll]");
  const left = find();
  if (left) paneScrolls.set(left.dataset.keepsScroll, left.scrollTop);
  return () => find() !== left && find()?.scrollTo(0, paneScrolls.get(find().dataset.keepsScroll) ?? 0);
}

/** Scrolls a row of links, such as a long roster, sideways to the one that is open. */
export function revealCurrentLink() {
  const link = document.querySelector("[data-follows-current] > [aria-current]");
  if (!link) return;
  const [own, row] = [link, link.parentElement].map((each) => each.getBoundingClientRect());
  if (own.left >= row.left && own.right <= row.right) return;
  link.parentElement.scrollBy((own.left + own.right - row.left - row.right) / 2, 0);
}

/** Gives whether the browser allowed it. */
function changeHistory(method, state, address) {
  try {
    history[method](state, "", address);
    return true;
  } catch (problem) {
    if (problem.name !== "SecurityError") throw problem;
    return false;
  }
}
