// Turns the page into a new one while keeping its elements, so that focus, scroll and open details stay.

/** With `keepTyped`, what the player typed stays in its boxes, as after a refusal. */
export function morph(old, fresh, keepTyped) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (fresh.hasAttribute("data-kept")) { // The app has not drawn it again.
    old.toggleAttribute("data-kept", true);
    if (!keepTyped) resetBoxes(old);
    return;
  }
  keepTyped ||= fresh.hasAttribute("data-keeps-typed"); // A form that is filled in while others are sent.
  const typed = isBeingTyped(old) ? old.value : null;
  if (!old.isEqualNode(fresh)) {
    copyAttributes(old, fresh);
    morphChildren(old, fresh, keepTyped);
  } else if (!keepTyped) {
    resetBoxes(old);
  }
  if (typed === null && !keepTyped) resetBox(old);
}

const leftForms = new WeakMap(); // By the body of their page, and so forgotten with it.

/** Call before a page changes. What it gives brings back what was typed in a form whose pane was left. */
export function leaveForm() {
  const find = () => document.querySelector("form[data-keeps-typed]");
  const left = find() ?? leftForms.get(document.body);
  leftForms.set(document.body, left);
  return () => {
    const fresh = find();
    if (!left || !fresh || fresh === left || fresh.getAttribute("action") !== left.getAttribute("action")) return;
    fresh.replaceWith(left);
    morph(left, fresh, true);
  };
}

function idOf(node) {
  return node.nodeType === Node.ELEMENT_NODE ? node.getAttribute("id") : null;
}

function haveSameChildren(old, fresh) {
  let [mine, theirs] = [old.firstChild, fresh.firstChild];
  while (mine && theirs && mine.nodeName === theirs.nodeName && idOf(mine) === idOf(theirs)) {
    mine = mine.nextSibling;
    theirs = theirs.nextSibling;
  }
  return !mine && !theirs;
}

function morphChildren(old, fresh, keepTyped) {
  if (!haveSameChildren(old, fresh)) return rearrange(old, fresh, keepTyped);
  for (let mine = old.firstChild, theirs = fresh.firstChild; mine; mine = mine.nextSibling, theirs = theirs.nextSibling) {
    morph(mine, theirs, keepTyped);
  }
}

function rearrange(old, fresh, keepTyped) {
  const wanted = new Set([...fresh.childNodes].map(idOf));
  const byId = new Map();
  for (const child of [...old.childNodes]) {
    const id = idOf(child);
    if (id && !wanted.has(id)) child.remove();
    else if (id) byId.set(id, child);
  }
  let next = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    const twin = idOf(child) ? byId.get(idOf(child)) : next && !idOf(next) && next;
    if (!twin || twin.nodeName !== child.nodeName) {
      old.insertBefore(child, next);
      continue;
    }
    while (next && next !== twin && !idOf(next)) next = removed(next);
    if (twin === next) next = next.nextSibling;
    else old.insertBefore(twin, next);
    morph(twin, child, keepTyped);
  }
  while (next) next = removed(next);
}

function removed(node) {
  const following = node.nextSibling;
  node.remove();
  return following;
}

function copyAttributes(old, fresh) {
  const isPlayers = (name) => name === "open" && old.nodeName === "DETAILS";
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !isPlayers(name)) old.removeAttribute(name);
  }
  for (const name of fresh.getAttributeNames()) {
    const value = fresh.getAttribute(name);
    if (old.getAttribute(name) !== value && !isPlayers(name)) old.setAttribute(name, value);
  }
}

/** A box that has changed since it was last sent. */
function isBeingTyped(element) {
  return element === document.activeElement && element.unsent === true;
}

function resetBoxes(holder) {
  for (const box of holder.querySelectorAll("input, textarea, select")) {
    if (!isBeingTyped(box) && !box.closest("[data-keeps-typed]")) resetBox(box);
  }
}

function resetBox(box) {
  if (box.nodeName === "SELECT") {
    box.selectedIndex = Math.max(0, [...box.options].findIndex((option) => option.defaultSelected));
  } else if (box.type === "checkbox" || box.type === "radio") {
    box.checked = box.defaultChecked;
  } else if ((box.nodeName === "INPUT" && box.type !== "file") || box.nodeName === "TEXTAREA") {
    if (box.value !== box.defaultValue) box.value = box.defaultValue;
  }
}
