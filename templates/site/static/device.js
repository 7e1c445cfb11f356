// What the browser says of its storage and of the copy that it keeps for use offline.
import { notify } from "./helpers.js";

const LITTLE_ROOM = 5_000_000; // Bytes.
const TAKE_OVER = 10_000; // Milliseconds.

/** Sent with each request: see `Device` in web/session.py. */
export const device = { lasting: false, nearly_full: false, offline: false };
let hasAsked = false;

export async function watchStorage() {
  const [lasting, room] = await Promise.allSettled([navigator.storage?.persisted?.(), navigator.storage?.estimate?.()]);
  device.lasting = lasting.value === true;
  device.nearly_full = room.value?.quota - room.value?.usage < LITTLE_ROOM;
  device.offline = Boolean(navigator.serviceWorker?.controller);
}

/** Once there is something to keep, since some browsers put the question to the player. */
export function askToLast() {
  if (hasAsked || device.lasting) return;
  hasAsked = true;
  navigator.storage?.persist?.().then(watchStorage, () => {});
}

/** A version that was fetched on an earlier visit takes over before anything is on show. */
export async function takeUpdate(site) {
  const registration = await navigator.serviceWorker?.getRegistration(site).catch(() => null);
  if (registration?.scope !== site.href || !registration.waiting) return;
  navigator.serviceWorker.addEventListener("controllerchange", () => document.body.matches(".starting") && location.reload());
  registration.waiting.postMessage("take-over");
  // The old version gives way only once it has nothing to serve. If that takes too long, it starts as usual.
  await new Promise((resolve) => setTimeout(resolve, TAKE_OVER));
}

/** After the start, so that the two do not share a slow line. */
export async function keepOffline(site) {
  try {
    navigator.serviceWorker.addEventListener("controllerchange", watchStorage);
    const registration = await navigator.serviceWorker.register(new URL("offline.js", site), { updateViaCache: "none" });
    const announce = () => {
      if (registration.waiting && registration.active) notify(document.getElementById("notices").dataset.updated, "done");
    };
    const watch = () => registration.installing?.addEventListener("statechange", announce);
    registration.addEventListener("updatefound", watch);
    watch();
    announce();
    await registration.update();
  } catch {
    // Offline, or on plain http. The settings page says whether there is a copy.
  }
}
