import { writeFileSync } from "node:fs";
import { Server } from "../test/support/server.ts";
import { MODES_FILE, modeTypes } from "./mode-types.ts";

const server = await new Server().start();
try {
    writeFileSync(MODES_FILE, await modeTypes(server.address));
} finally {
    await server.remove();
}
