/** The real server, on a free port, with a data folder of its own. */
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, type TestContext } from "node:test";

/** npm runs scripts in the package's folder. */
export const TOP = resolve("../..");
export const BUILD = process.env.RIPOSTE_BUILD ?? join(TOP, "build/test");

// Node 18's test runner has no time limit. Exiting ends the servers too.
setTimeout(() => {
    console.error("a test is still waiting after five minutes");
    process.exit(1);
}, 300_000).unref();

export class Server {
    readonly folder = mkdtempSync(join(tmpdir(), "riposte-js-"));
    address = "127.0.0.1:0";
    #child?: ChildProcess;
    #log = "";

    constructor(private options: string[] = []) {}

    /** After a stop, it comes back at the same address with the same data. */
    async start(...moreOptions: string[]): Promise<this> {
        const words = [
            "serve",
            "--listen",
            this.address,
            "--data",
            join(this.folder, "data"),
            "--password-memory",
            "8",
            ...this.options,
            ...moreOptions,
        ];
        const child = spawn(join(BUILD, "riposte"), words, { stdio: ["ignore", "pipe", "pipe"] });
        const killOnExit = () => child.kill("SIGKILL");
        process.on("exit", killOnExit);
        child.on("exit", () => process.off("exit", killOnExit));
        child.stderr.on("data", (text) => {
            this.#log += text;
        });
        this.#child = child;
        this.address = await new Promise((found, fail) => {
            let welcome = "";
            child.on("error", fail);
            child.on("close", () => fail(new Error(`the server did not start:\n${this.#log}`)));
            child.stdout.on("data", (text) => {
                welcome += text;
                const address = /listening on (\S+),/.exec(welcome)?.[1];
                if (address) found(address);
            });
        });
        return this;
    }

    /** Runs a command of the console, and gives its answer. */
    admin(...words: (string | number)[]) {
        const options = ["--data", join(this.folder, "data"), "--json", ...words.map(String)];
        return JSON.parse(
            execFileSync(join(BUILD, "riposte-admin"), options, { encoding: "utf8" }),
        );
    }

    signal(signal: NodeJS.Signals): void {
        this.#child?.kill(signal);
    }

    async stop(signal: "SIGTERM" | "SIGKILL" = "SIGTERM"): Promise<void> {
        const child = this.#child;
        if (!child) return;
        this.#child = undefined;
        if (child.exitCode === null && child.signalCode === null) {
            child.kill(signal);
            await once(child, "close");
        }
        if (child.exitCode !== 0 && child.signalCode !== "SIGKILL")
            throw new Error(`the server did not stop cleanly:\n${this.#log}`);
    }

    async remove(): Promise<void> {
        await this.stop().finally(() => rmSync(this.folder, { recursive: true }));
    }
}

/** A server for one test alone. */
export async function newServer(t: TestContext, ...options: string[]): Promise<Server> {
    const server = new Server(options);
    t.after(() => server.remove());
    return server.start();
}

/** A server for all the tests of a file. */
export function sharedServer(...options: string[]): Promise<Server> {
    const server = new Server(options);
    after(() => server.remove());
    return server.start();
}

/** Writes an example game out as a newcomer would, and gives its folder. */
export function example(name: string): string {
    const folder = mkdtempSync(join(tmpdir(), "riposte-pack-"));
    process.on("exit", () => rmSync(folder, { recursive: true }));
    execFileSync(join(BUILD, "riposte"), ["init", folder, "--example", name]);
    return folder;
}

export function newFolder(t: TestContext): string {
    const folder = mkdtempSync(join(tmpdir(), "riposte-js-"));
    t.after(() => rmSync(folder, { recursive: true }));
    return folder;
}
