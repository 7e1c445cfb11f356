// Starts the pages' script against Python in a worker. A page's path is the address's fragment.
import { askToLast, device, keepOffline, takeUpdate, watchStorage } from "./device.js";
import { run, visit } from "./navigation.js";

const SITE = new URL(".", location.href);
const LANGUAGE_KEY = `muster ${SITE.pathname} language`; // Only so that the first page is in the right one.

const answers = new Map();
let worker;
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
  async send(method, path, body, from) {
    const encoded = new Response(body);
    const type = encoded.headers.get("Content-Type");
    const answer = await ask("answer", { method, path, from, type, device, body: await encoded.arrayBuffer() });
    if (answer.wrote) askToLast();
    watchStorage();
    return { response: new Response(answer.body, answer), path: answer.path };
  },
  addressOf: (path) => `#${path}`,
  pathOf: ({ hash }) => (/^#\/(?!\/)/.test(hash) ? hash.slice(1) : "/"),
  /** So that a link also opens in a new tab. */
  prepare(page) {
    for (const link of page.querySelectorAll('a[href^="/"]')) {
      link.setAttribute("href", `#${link.getAttribute("href")}`);
      link.removeAttribute("download");
    }
    page.getElementById("licences")?.setAttribute("href", new URL("../licences.txt", import.meta.url));
    quietly(() => localStorage.setItem(LANGUAGE_KEY, page.documentElement.lang));
  },
};

function quietly(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

function fail({ why = "download", message }) {
  document.getElementById("progress").hidden = true;
  document.getElementById(`failed-${why}`).hidden = false;
  document.getElementById("failure").textContent = message?.slice(-300) ?? "";
}

const isStarting = () => document.body.classList.contains("starting");

async function start() {
  const usual = navigator.language.startsWith("fr") ? "fr" : "en";
  document.documentElement.lang = quietly(() => localStorage.getItem(LANGUAGE_KEY)) ?? usual;
  if (!window.WebAssembly || !window.TransformStream) throw { why: "browser" };
  await takeUpdate(SITE);
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = onMessage;
  worker.onerror = () => answers.forEach(({ reject }) => reject({}));
  await Promise.all([ask("start", { site: SITE.href, language: usual }), watchStorage()]);
  await (run(transport) ?? visit(transport.pathOf(location), "return"));
  if (isStarting()) await visit("/", "follow"); // The address was that of a download.
  if (isStarting()) throw {};
  keepOffline(SITE);
}

start().catch(fail);
