// Starts the pages' script against Python in a worker. A page's path is the address's fragment.
import { askToKeepFiles, device, watchStorage } from "./device.js";
import { keepPage, lastPage } from "./last-page.js";
import { run, visit } from "./navigation.js";
import { claimVersion, isOutdated, keepOffline, offerReload, takeUpdate } from "./updates.js";

const SITE = new URL(".", location.href);
const LANGUAGE_KEY = `muster ${SITE.pathname} language`; // Only so that first-page.js picks the right one.
const root = document.documentElement;

const answers = new Map();
const firstPage = document.body;
let worker;
let started; // A promise that Python is ready.
let resumed; // The last visit's page, while it stands in for Python's first answer.
let reopenable; // The last answer's path and revision, if asking for that path gives the same page.
let asked = 0;

function ask(job, details) {
  asked += 1;
  worker.postMessage({ number: asked, job, details });
  return new Promise((resolve, reject) => answers.set(asked, { resolve, reject }));
}

function onMessage({ data: { number, progress, answer, problem } }) {
  if (progress) return void document.getElementById("loaded")?.setAttribute("value", progress);
  if (problem) answers.get(number).reject(problem);
  else answers.get(number).resolve(answer);
  answers.delete(number);
}

const transport = {
  async send(method, path, body, from, shown) {
    await started;
    if (isOutdated() && !isStarting()) return void offerReload("outdated");
    const encoded = new Response(body);
    const type = encoded.headers.get("Content-Type");
    const answer = await ask("answer", { method, path, from, shown, type, device, body: await encoded.arrayBuffer() });
    if (answer.wrote) askToKeepFiles();
    watchStorage();
    if (resumed && resumed.revision !== answer.revision) showFirstPage(); // Taps on a page that was out of date are dropped.
    resumed = null;
    const response = new Response(answer.body, answer);
    reopenable = response.ok && answer.method === "GET" ? { path: answer.path, revision: answer.revision } : null;
    return { response, path: answer.path };
  },
  /** Keeps the page as it now stands, since an answer holds only what has changed. */
  onShown() {
    const html = `<html lang="${root.lang}">${document.querySelector("title").outerHTML}${document.body.outerHTML}`;
    keepPage(reopenable && { ...reopenable, html });
  },
  addressOf: (path) => `#${path}`,
  pathOf: ({ hash }) => (/^#\/(?!\/)/.test(hash) ? hash.slice(1) : "/"),
  /** Turns links into fragments, so that they also open in a new tab. */
  prepare(page) {
    for (const link of page.querySelectorAll('a[href^="/"]')) {
      link.setAttribute("href", `#${link.getAttribute("href")}`);
      link.removeAttribute("download");
    }
    page.getElementById("licences")?.setAttribute("href", new URL("../licences.txt", import.meta.url));
    try {
      localStorage.setItem(LANGUAGE_KEY, page.documentElement.lang);
    } catch {
      // The first page will be in the browser's language.
    }
  },
};

const isStarting = () => document.body === firstPage;

function showFirstPage() {
  if (!isStarting()) document.body.replaceWith(firstPage);
}

/** Shows the last visit's page at once. Its taps wait in line behind the request that brings it up to date. */
function resume({ path, html }) {
  const page = new DOMParser().parseFromString(html, "text/html");
  transport.prepare(page);
  page.getElementById("notices").replaceChildren();
  root.lang = page.documentElement.lang;
  root.dataset.starting = firstPage.querySelector(`#progress label [lang=${root.lang}]`).textContent;
  document.title = page.title;
  document.body.replaceWith(page.body);
  history.replaceState(history.state, "", transport.addressOf(path));
}

function startPython() {
  const script = new URL("worker.js", import.meta.url);
  worker = new Worker(script, { type: "module" });
  worker.onmessage = onMessage;
  worker.onerror = ({ message }) => answers.forEach(({ reject }) => reject({ why: "download", message: message ?? script.href }));
  return Promise.all([ask("start", { site: SITE.href, language: root.dataset.browserLanguage }), watchStorage()]);
}

async function start() {
  if (root.dataset.failed) return;
  const mayReload = await takeUpdate();
  claimVersion();
  started = startPython();
  resumed = mayReload ? null : lastPage();
  if (resumed) resume(resumed);
  else await started;
  if (root.dataset.failed) return;
  await Promise.all([started, run(transport) ?? visit(transport.pathOf(location), resumed ? "resume" : "return")]);
  delete root.dataset.starting;
  if (isStarting()) await visit("/", "follow"); // The address was that of a download.
  if (isStarting()) throw {};
  navigator.serviceWorker?.addEventListener("controllerchange", watchStorage);
  keepOffline(); // After the start, so that the two do not share a slow line.
}

start().catch(({ why = "start", message }) => {
  delete root.dataset.starting;
  showFirstPage();
  showFailure(why, message);
});
