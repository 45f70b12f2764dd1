/** Serves the page for a running server, and builds it anew at each reload. */
import type { AddressInfo } from "node:net";
import { buildPage, openFront } from "./front.ts";

const { RIPOSTE_SERVER = "127.0.0.1:7780", PORT = "7790" } = process.env;
const front = await openFront(RIPOSTE_SERVER, Number(PORT), () => {
    try {
        buildPage();
    } catch {
        // esbuild has said what is wrong.
    }
});
const { port } = front.address() as AddressInfo;
console.log(`http://127.0.0.1:${port}/ plays on ${RIPOSTE_SERVER}; reload it after a change`);
