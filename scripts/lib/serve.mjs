// A static server on the loopback address, for the example site, the tests and the benchmarks.

import { once } from "node:events";
import { createServer } from "node:http";
import sirv from "sirv";

/**
 * Serves `routes`, a map from the start of a path to a folder or a request handler; the longest
 * match wins. Returns the server's `url`, the `requests` that it has answered, and `close`.
 */
export async function serve(routes, { port = 0, headers = {} } = {}) {
  const folder = (path) => sirv(path, { dev: true, etag: true, extensions: ["html"] });
  const handlers = Object.entries(routes)
    .sort(([a], [b]) => b.length - a.length)
    .map(([start, route]) => ({ start, handle: typeof route === "string" ? folder(route) : route }));
  const requests = [];
  const server = createServer((request, response) => {
    const path = request.url;
    response.on("finish", () => requests.push({ path, status: response.statusCode }));
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    const route = handlers.find(({ start }) => path.startsWith(start));
    if (!route) return response.writeHead(404).end();
    request.url = path.slice(route.start.lastIndexOf("/"));
    route.handle(request, response);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}`, requests, close };
}
