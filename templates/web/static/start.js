// Starts the pages' script against the server that sent them.
import { run } from "./navigation.js";

run({
  async send(method, path, body, from, shown) {
    const response = await fetch(path, { method, body, referrer: from, headers: { "Muster-Shown": shown } });
    const { pathname, search } = new URL(response.url);
    return { response, path: pathname + search };
  },
  addressOf: (path) => path,
  pathOf: (address) => address.pathname + address.search,
});
