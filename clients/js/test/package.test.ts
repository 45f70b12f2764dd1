/** Uses the package as a newcomer would: from its tarball, in an empty project. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { test } from "node:test";
import { newFolder, newServer, TOP } from "./support/server.ts";

/** The settings of the npm that runs the tests would point a new one at this workspace. */
const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_/i.test(name)),
);

function run(cwd: string, program: string, ...words: string[]): string {
    return execFileSync(program, words, {
        cwd,
        env,
        encoding: "utf8",
        stdio: "pipe",
        timeout: 60_000,
    });
}

test("the manual's bot compiles, bundles and plays a match", async (t) => {
    const [project, shelf] = [newFolder(t), newFolder(t)];
    run(".", "npm", "pack", "--pack-destination", shelf);
    const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
    // Given a folder, npm would run its build scripts.
    for (const [i, name] of Object.keys(dependencies).entries()) {
        const installed = join(TOP, "clients/node_modules", name);
        run(dirname(installed), "tar", "czf", join(shelf, `${i}.tgz`), basename(installed));
    }
    const tarballs = readdirSync(shelf).map((file) => join(shelf, file));
    writeFileSync(join(project, "package.json"), "{}");
    run(project, "npm", "install", "--offline", "--no-audit", "--cache", shelf, ...tarballs);

    const bot =
        /```js\n(.*?)```/s.exec(readFileSync(join(TOP, "docs/client-js.md"), "utf8"))?.[1] ?? "";
    assert(bot.trimEnd().split("\n").length <= 20);
    writeFileSync(join(project, "bot.mjs"), bot);
    writeFileSync(join(project, "bot.mts"), `declare const process: { argv: string[] };\n${bot}`);
    run(project, "tsc", "--noEmit", "--strict", "--module", "nodenext", "bot.mts");
    assert.doesNotMatch(
        run(project, "esbuild", "--bundle", "--format=esm", "bot.mjs"),
        /node_modules\/ws\//,
    );

    const server = await newServer(t, "--pack", "test/support/pack");
    assert.match(
        run(project, process.execPath, "bot.mjs", server.address),
        /^Club hits for 10\n.*^score: win$/ms,
    );
});
