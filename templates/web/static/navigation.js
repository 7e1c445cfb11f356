// Turns links and forms into requests, and puts each answer in place. Only the transport knows where they go:
//   send(method, path, body, from, shown) gives { response, path }, the path being the last after any redirect,
//     or nothing if it has not sent the request and has told the player why;
//   addressOf(path) is what the address bar shows for it, and pathOf(url) the reverse.
import { leaveForm, morph } from "./morph.js";
import { leavePane, rememberScroll, restoreScroll, revealCurrentLink, showAddress } from "./history.js";
import { notify, save, tieSpaces, wireHelpers } from "./helpers.js";
import { wireSharing } from "./sharing.js";
import { guardTaps } from "./taps.js";
import { adoptKeptParts, shownParts, watchParts } from "./parts.js";
import { preview, removePreviews } from "./previews.js";

const SEARCH_PAUSE = 120; // Milliseconds without a key before a search is sent.
const LINK = /^#[a-z]+\.\d/; // A fragment that carries a list or a result: see files/links.py.
const LONGEST_LINK = 110_000; // Enough for the app to see that one is too long.
const FOCUSABLE = "a[href], button, input:not([type=hidden]), select, textarea, summary";
const ARRIVAL = "[data-arrive]:not([data-kept] *)";

let transport;
let current; // The path of the page on show.
let queue = Promise.resolve();
let waiting = 0;

export function run(chosen) {
  transport = chosen;
  current = transport.pathOf(location);
  document.documentElement.classList.add("scripted");
  history.scrollRestoration = "manual";
  document.addEventListener("click", onClick, true);
  document.addEventListener("submit", onSubmit);
  document.addEventListener("change", onChange);
  document.addEventListener("input", onInput);
  document.addEventListener("visibilitychange", sendWhatIsTyped);
  addEventListener("popstate", () => followLink() ?? visit(transport.pathOf(location), "return"));
  addEventListener("pagehide", rememberScroll);
  tieSpaces(document.body);
  wireHelpers();
  wireSharing();
  guardTaps(() => queue);
  watchParts(() => enqueue(redraw));
  restoreScroll();
  revealCurrentLink();
  return followLink();
}

/** If the address is a link that carries something, its page takes the address's place. */
function followLink() {
  if (!LINK.test(location.hash)) return null;
  return visit(`/links?${new URLSearchParams({ link: location.hash.slice(1, LONGEST_LINK) })}`, "follow");
}

/**
 * `how` is "push", "replace", "follow" to replace it with another page, "return" for the browser's own Back and Forward,
 * or "resume" for the page on show, which keeps what was typed in it.
 */
export function visit(path, how = "push") {
  return enqueue(() => request("GET", path, undefined, how));
}

/** One request at a time, so that each form is read after the answer to the one before. */
function enqueue(job) {
  waiting += 1;
  document.documentElement.dataset.busy = "";
  queue = queue
    .then(job)
    .catch(() => notify(document.getElementById("notices").dataset.stopped, "error"))
    .finally(() => {
      waiting -= 1;
      if (!waiting) delete document.documentElement.dataset.busy;
    });
  return queue;
}

async function request(method, path, body, how) {
  const answer = await transport.send(method, path, body, current, shownParts());
  if (!answer) return;
  const file = answer.response.headers.get("Muster-File-Name"); // See `download` in ui/web/session.py.
  if (file) return save(await answer.response.blob(), decodeURIComponent(file));
  const text = await answer.response.text();
  if (!answer.response.headers.get("Content-Type")?.startsWith("text/html")) return notify(text, "error");
  show(text, answer.path, method === "POST" ? "edit" : how);
  const lacksParts = adoptKeptParts();
  if (lacksParts) await redraw();
  else transport.onShown?.();
}

function redraw() {
  return request("GET", current, undefined, "resume");
}

function show(text, path, how) {
  const samePage = path.split("?")[0] === current.split("?")[0] && document.getElementById("main") !== null;
  const page = new DOMParser().parseFromString(text, "text/html");
  if (how !== "return") showAddress(transport.addressOf(path), path !== current && how !== "follow" && (how === "push" || !samePage));
  current = path;
  document.title = page.title;
  const { lang } = page.documentElement;
  if (document.documentElement.lang !== lang) document.documentElement.lang = lang; // Setting it restyles everything.
  transport.prepare?.(page);
  tieSpaces(page.body);
  removePreviews();
  if (samePage) {
    const [regainFocus, returnToPane, returnToForm] = [watchFocus(), leavePane(), leaveForm()];
    const isRefused = page.querySelector("#notices [role=alert]") !== null;
    morph(document.body, page.body, how === "resume" || (isRefused && !page.querySelector("[data-as-saved]")));
    returnToForm();
    returnToPane();
    if (how === "push") arrive();
    regainFocus();
  } else {
    document.body.replaceWith(page.body);
    scrollTo(0, 0);
    if (how === "return") restoreScroll();
    focus(document.querySelector("h1"));
  }
  revealCurrentLink();
}

/** After a link within the page: to what it opened, unless that is already where the focus is. */
function arrive() {
  const target = document.querySelector(ARRIVAL);
  if (!target || target.closest("section").contains(document.activeElement)) return;
  focus(target);
  if ("scrolls" in target.dataset) target.scrollIntoView();
}

function focus(element) {
  if (!element) return;
  if (!element.matches(FOCUSABLE)) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

/** If the focused control goes, the focus passes to what takes its place. */
function watchFocus() {
  const focused = document.activeElement;
  const holders = [];
  for (let holder = focused.parentElement; holder && holder !== document.body; holder = holder.parentElement) {
    holders.push([holder, [...holder.querySelectorAll(FOCUSABLE)].indexOf(focused)]);
  }
  const id = focused.getAttribute("id");
  return () => {
    if (document.activeElement !== document.body || focused === document.body) return;
    const twin = id && document.getElementById(id);
    if (twin) return focus(twin);
    const [holder, index] = holders.find(([each]) => each.isConnected) ?? [];
    const controls = holder && holder.id !== "main" ? holder.querySelectorAll(FOCUSABLE) : [];
    focus(controls[Math.min(index, controls.length - 1)] ?? document.querySelector(`${ARRIVAL}, h1`));
  };
}

function onClick(event) {
  const control = event.target.closest("a[href], button");
  if (control?.getAttribute("aria-disabled") === "true") return event.preventDefault();
  if (!control?.hasAttribute("href") || control.hasAttribute("target")) return;
  const address = new URL(control.getAttribute("href"), location.href);
  if (address.origin !== location.origin) return;
  if (event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  visit(transport.pathOf(address));
}

function onSubmit(event) {
  event.preventDefault();
  const form = event.target;
  const button = event.submitter;
  // Enter in a box that has changed sends its form twice: once for the change, once for the key.
  if ("auto" in form.dataset && !button?.name && ![...form.elements].some((box) => box.unsent)) return;
  if ("once" in form.dataset && form.isWaiting) return;
  for (const box of form.elements) box.unsent = false;
  const job = waiting ? sendLater(form, button) : send(form, button);
  const endPreview = preview(button);
  form.isWaiting = true;
  enqueue(async () => {
    try {
      await job();
    } finally {
      form.isWaiting = false;
      endPreview();
    }
  });
}

/** What was typed is kept, since the answer under way may reset it. The rest is read once that has come. */
function sendLater(form, button) {
  const typed = [...form.elements].filter((box) => box.name && box.type !== "hidden" && box.nodeName !== "BUTTON");
  const states = typed.map((box) => [box, box.value, box.checked]);
  return () => {
    if (!form.isConnected || (button && (!button.isConnected || button.getAttribute("aria-disabled") === "true"))) return;
    for (const [box, value, checked] of states) if (box.type !== "file") Object.assign(box, { value, checked });
    return send(form, button)();
  };
}

function send(form, button) {
  const data = new FormData(form, button);
  const action = button?.getAttribute("formaction") ?? form.getAttribute("action") ?? current;
  if (form.getAttribute("method") === "post") {
    const body = form.getAttribute("enctype") ? data : new URLSearchParams(data);
    return async () => {
      await request("POST", action, body);
      if (document.querySelector("#notices [role=alert]")) return;
      for (const box of form.querySelectorAll("[type=file]")) box.value = ""; // Or the next post would bring it again.
    };
  }
  const query = new URLSearchParams([...data].filter(([, value]) => value !== ""));
  return () => request("GET", `${action.split("?")[0]}?${query}`, undefined, "replace" in form.dataset ? "replace" : "push");
}

function onChange({ target }) {
  if (target.dataset.clears) document.getElementById(target.dataset.clears).value = "";
  if (target.dataset.presses) target.form.requestSubmit(document.getElementById(target.dataset.presses));
  if (target.form && "auto" in target.form.dataset) target.form.requestSubmit();
}

/** A phone may never bring back a page that was left while a box still had the focus. */
function sendWhatIsTyped() {
  const form = document.activeElement?.form;
  if (document.hidden && form && "auto" in form.dataset) form.requestSubmit();
}

let searchTimer;

function onInput({ target }) {
  target.unsent = true;
  if (target.type !== "search" || !("auto" in target.form.dataset)) return;
  clearTimeout(searchTimer);
  searchTimer = setTimeout(() => target.form.requestSubmit(), SEARCH_PAUSE);
}
