// Serves one page and one stream of updates, from memory. No request can name a file.
import { once } from "node:events";
import { createServer, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { Update } from "../../src/play/data.ts";
import { UsageError } from "../project/command.ts";
import { renderPlayPage } from "../save/play-page.ts";

export interface PageServer {
  address: string;
  publish(update: Update): void;
  close(): Promise<void>;
}

const loopback = "127.0.0.1";
const portsToTry = 1000;
/** Windows reserves ranges of ports, and refuses them with EACCES. */
const UNAVAILABLE = ["EADDRINUSE", "EACCES"];
const headers = { "Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", "X-Frame-Options": "SAMEORIGIN" };

/** A web page can point its own name at this machine, but cannot hide that name. */
const isLocalName = (host = ""): boolean => /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i.test(host);

async function listenFrom(server: Server, first: number): Promise<number> {
  for (let port = first; port < Math.min(first + portsToTry, 65_536); port++) {
    try {
      await once(server.listen(port, loopback), "listening");
      return (server.address() as AddressInfo).port;
    } catch (error) {
      if (!UNAVAILABLE.includes(Object(error).code)) throw new UsageError(`Cannot listen on port ${port}: ${error}`);
    }
  }
  throw new UsageError(`Port ${first} and those after it are busy or reserved. Choose another with --port.`);
}

export async function servePage(port: number, id: string, first: Update): Promise<PageServer> {
  const listeners = new Set<ServerResponse>();
  const latest = { ...first };
  const messageOf = (update: Update) => `retry: 1000\ndata: ${JSON.stringify(update)}\n\n`;

  const server = createServer((request, response) => {
    const begin = (status: number, type: string) =>
      response.writeHead(status, { ...headers, "Content-Type": `${type}; charset=utf-8` });
    const [path] = (request.url ?? "").split("?");
    if (!isLocalName(request.headers.host)) begin(403, "text/plain").end("This server answers only to localhost.");
    else if (request.method !== "GET" && request.method !== "HEAD") begin(405, "text/plain").end("Only GET is served.");
    else if (path === "/") {
      begin(200, "text/html").end(
        renderPlayPage(latest.sheet ?? { name: "Not built yet", id, html: "", css: "" }, true),
      );
    } else if (path === "/events" && request.method === "GET") {
      listeners.add(response.on("close", () => listeners.delete(response)));
      begin(200, "text/event-stream").write(messageOf(latest));
    } else begin(404, "text/plain").end("Only the sheet is served here.");
  });

  return {
    address: `http://${loopback}:${await listenFrom(server, port)}/`,
    publish(update) {
      Object.assign(latest, update);
      for (const listener of listeners) listener.write(messageOf(update));
    },
    async close() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}
