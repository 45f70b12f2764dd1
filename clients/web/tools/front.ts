/** Stands in front of a server, and serves the page from source in place of the built-in one,
 * under that one's content security policy. */
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, type Server } from "node:http";
import { connect } from "node:net";
import { extname, join } from "node:path";
import { pipeline } from "node:stream";

const FOLDER = "build/page";
const PAGES: Record<string, string> = { "/": "index.html", "/admin": "admin.html" };
const TYPES: Record<string, string> = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
};

export function buildPage(): void {
    execFileSync("tools/build.sh", [FOLDER, "--sourcemap"], { stdio: "inherit" });
}

export async function openFront(address: string, port: number, onLoad = () => {}): Promise<Server> {
    const behind = new URL(`http://${address}`);
    const { headers } = await fetch(behind, { method: "HEAD" });
    const policy = headers.get("Content-Security-Policy");
    const front = createServer(({ url }, response) => {
        if (url === "/") onLoad();
        const name = PAGES[`${url}`] ?? `${url}`.slice(1);
        if (!readdirSync(FOLDER).includes(name)) return void response.writeHead(404).end();
        response.setHeader("Content-Type", TYPES[extname(name)] ?? "text/plain");
        if (policy) response.setHeader("Content-Security-Policy", policy);
        response.end(readFileSync(join(FOLDER, name)));
    });
    front.on("upgrade", ({ url, headers }, socket) => {
        const onward = connect({ host: behind.hostname, port: +behind.port, noDelay: true });
        const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
        onward.write(`GET ${url} HTTP/1.1\r\n${lines.join("")}\r\n`);
        pipeline(socket, onward, socket, () => {});
    });
    await once(front.listen(port, "127.0.0.1"), "listening");
    return front;
}
