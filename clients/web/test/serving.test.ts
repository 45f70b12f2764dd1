/** The page as the server itself serves it. */
import assert from "node:assert/strict";
import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import { buffer } from "node:stream/consumers";
import { after, before, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { Server } from "../../js/test/support/server.ts";

const PAGE_BYTES_MAX = 400_000;
const GZIP = { "Accept-Encoding": "br, gzip" };
const FILES = {
    "/": "text/html; charset=utf-8",
    "/icon.svg": "image/svg+xml",
    "/game.css": "text/css; charset=utf-8",
    "/game.js": "text/javascript; charset=utf-8",
};

const server = new Server(["--allow-host", "game.example"]);
before(() => server.start());
after(() => server.remove());

async function ask(path: string, headers = {}, method = "GET") {
    const sent = request(`http://${server.address}${path}`, { headers, method }).end();
    const [answer] = (await once(sent, "response")) as [IncomingMessage];
    return { status: answer.statusCode, headers: answer.headers, body: await buffer(answer) };
}

test("each file has its type, and is gzipped only for those who ask", async () => {
    for (const [path, type] of Object.entries(FILES)) {
        const [plain, packed] = [await ask(path), await ask(`${path}?from=chat`, GZIP)];
        assert.equal(plain.headers["content-type"], type);
        assert.equal(plain.headers["content-encoding"], undefined);
        assert.equal(packed.headers["content-encoding"], "gzip");
        assert(gunzipSync(packed.body).equals(plain.body), path);
        const head = await ask(path, GZIP, "HEAD");
        assert.equal(head.headers["content-length"], `${packed.body.length}`);
    }
});

test("a file that the browser has is not sent again", async () => {
    const { etag } = (await ask("/game.js", GZIP)).headers;
    const again = await ask("/game.js", { "If-None-Match": `"old", ${etag}` });
    assert.deepEqual([again.status, again.body.length], [304, 0]);
    assert.equal((await ask("/game.css", { "If-None-Match": etag })).status, 200);
});

test("the policy allows sockets to the server's own names, and nothing else", async () => {
    const policy = async (Host: string) =>
        `${(await ask("/", { Host })).headers["content-security-policy"]}`;
    const named = "ws://game.example:* wss://game.example:*";
    const sockets = async (host: string) => /connect-src ([^;]*)/.exec(await policy(host))?.[1];
    assert.equal(
        await sockets("localhost:1"),
        `'self' ws://localhost:* wss://localhost:* ${named}`,
    );
    assert.equal(await sockets("game.example"), `'self' ${named}`);
    assert.equal(await sockets("[::1]:7780"), `'self' ${named}`);
    assert.match(await policy("localhost"), /^default-src 'none'; script-src 'self';/);
    assert.doesNotMatch(await policy("localhost"), /unsafe/);
});

test("the whole page is under 400 KB, gzipped", async (t) => {
    const links = `${(await ask("/")).body}`.matchAll(/(?:href|src)="([^"]*)"/g);
    const paths = ["/", ...[...links].map(([, name]) => `/${name}`)];
    assert.deepEqual(paths, Object.keys(FILES));
    let bytes = 0;
    for (const path of paths) bytes += (await ask(path, GZIP)).body.length;
    t.diagnostic(`${bytes} bytes`);
    assert(bytes < PAGE_BYTES_MAX, `${bytes} bytes`);
});
