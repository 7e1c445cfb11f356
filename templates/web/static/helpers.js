// What no request can do: messages, saved files, dropped files, shortcuts and line breaks.

const KEPT_SPACE = /(?<=[«×]) | (?=[:;!?»%×·])|(?<=\d) (?=\d+\/\d|(?:pts|cm|t)\b)/g;

/** Keeps a line from breaking at French punctuation, inside a mixed fraction, around "×" or before a unit. */
export function tieSpaces(holder) {
  const texts = holder.ownerDocument.createTreeWalker(holder, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const tied = text.data.replace(KEPT_SPACE, "\u00a0");
    if (tied !== text.data && !text.parentElement.closest("textarea, option")) text.data = tied;
  }
}

/** Shows a message. `action`, as { label, run }, adds a button to it. */
export function notify(text, tone, action) {
  const area = document.getElementById("notices");
  const notice = Object.assign(document.createElement("div"), { className: `notice ${tone}` });
  if (tone === "error") notice.setAttribute("role", "alert");
  const close = Object.assign(document.createElement("button"), { className: "icon", textContent: "×" });
  close.setAttribute("aria-label", area.dataset.close);
  close.dataset.dismiss = "";
  const content = document.createElement("div");
  content.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (action) content.append(Object.assign(document.createElement("button"), { textContent: action.label, onclick: action.run }));
  notice.append(content, close);
  area.replaceChildren(notice);
}

export function wireHelpers() {
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button && "dismiss" in button.dataset) button.closest(".notice").remove();
  });
  document.addEventListener("change", ({ target }) => target.form?.dataset.budget && addUp(target.form));
  document.addEventListener("keydown", undoOrRedo);
  document.addEventListener("dragover", (event) => dropForm() && event.preventDefault());
  document.addEventListener("drop", (event) => {
    const form = dropForm();
    if (!form || !event.dataTransfer.files.length) return;
    event.preventDefault();
    document.getElementById(form.dataset.drop).files = event.dataTransfer.files;
    form.requestSubmit();
  });
}

/** Shows what the ticked boxes of a checklist cost. The server is still the judge of what is allowed. */
function addUp(form) {
  const total = [...form.querySelectorAll("[data-price]:checked")].reduce((sum, box) => sum + Number(box.dataset.price), 0);
  const shown = form.querySelector("output");
  shown.textContent = total;
  shown.classList.toggle("over", total > Number(form.dataset.budget));
}

function dropForm() {
  return document.querySelector("form[data-drop]");
}

export function save(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function undoOrRedo(event) {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || event.target.unsent) return;
  const button = document.getElementById(key === "y" || event.shiftKey ? "redo" : "undo");
  if (!button) return;
  event.preventDefault();
  button.click();
}
