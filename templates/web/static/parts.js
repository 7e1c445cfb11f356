// Tells the app which parts of the page are on show, so that it draws no others. See `ui/web/shown_parts.py`.

let panes; // How many of the builder's panes fit side by side. The stylesheet decides.

/** Gives the words of the header "Muster-Shown": the panes, the open folds, and the signatures of what is drawn. */
export function shownParts() {
  const folds = [...document.querySelectorAll("[data-fold][open]")].map((fold) => encodeURIComponent(fold.id));
  const drawn = [...document.querySelectorAll("[data-drawn]")].map((part) => part.dataset.drawn);
  return [`panes-${panes}`, ...folds, ...drawn].join(" ");
}

/** Brings the parts that were kept into the new page. Gives whether one that the app left out is not there. */
export function adoptKeptParts() {
  const version = document.getElementById("edits")?.elements.version.value;
  for (const box of document.querySelectorAll("[data-kept] [name=version]")) box.value = version;
  return document.querySelector("[data-kept]:not([data-drawn], .pane)") !== null;
}

/** Calls `redraw` when a part comes into view. */
export function watchParts(redraw) {
  const countPanes = () => Number(getComputedStyle(document.documentElement).getPropertyValue("--panes"));
  panes = countPanes();
  addEventListener("resize", () => {
    const before = panes;
    panes = countPanes();
    if (panes !== before && document.querySelector(".builder")) redraw();
  });
  document.addEventListener("click", (event) => {
    const fold = event.target.closest("[data-fold]:not([open]) > summary")?.parentElement;
    if (!fold) return;
    event.preventDefault(); // The browser would open it only after the request is made.
    fold.open = true;
    redraw();
  });
}
