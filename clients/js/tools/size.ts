/** Fails if the SDK, as a page would load it, outgrows its budget. */
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const GZIPPED_BYTES_MAX = 25_000;

const [bundle] = buildSync({
    entryPoints: ["src/index.ts"],
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    write: false,
}).outputFiles;
const size = gzipSync(bundle?.contents ?? "").length;
console.log(`the SDK is ${size} bytes gzipped, of at most ${GZIPPED_BYTES_MAX}`);
process.exitCode = size < GZIPPED_BYTES_MAX ? 0 : 1;
