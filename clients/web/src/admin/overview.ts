/** What is going on now: the charts, the nodes, the rooms and the players. */
import type { Client } from "@riposte/client";
import { button, redraw } from "../kit/controls.ts";
import { fill, h } from "../kit/dom.ts";
import { sleep } from "../kit/lifetime.ts";
import { explain } from "../kit/toasts.ts";
import { Chart } from "./chart.ts";
import { command, type Role, type Row, rowsOf } from "./console.ts";
import { drawTable } from "./table.ts";

const REFRESH_MS = 2000;

const NODES = `SELECT node, state, health, connections, players, rooms, cpu_percent, tick_mean_ms,
    tick_worst_ms, bytes_in_per_s, bytes_out_per_s, memory_mib FROM live_nodes ORDER BY node`;
const ROOMS = `SELECT id AS room, node, mode, rules, stage, players, spectators, age_s,
    iif(is_private, 'private', 'public') AS access FROM live_rooms ORDER BY players DESC, id LIMIT 201`;

export class Overview {
    #players = new Chart("Players", ["playing", "connections"]);
    #ticks = new Chart("Tick time, ms", ["mean", "worst"]);
    #traffic = new Chart("Traffic, kB/s", ["out", "in"]);
    #fault = h("p", { class: "fault", role: "alert" });
    #lists = { Nodes: h("div"), Rooms: h("div"), Players: h("div") };

    readonly elements = [
        this.#fault,
        h("div", "charts", this.#players.element, this.#ticks.element, this.#traffic.element),
        Object.entries(this.#lists).map(([title, list]) =>
            h("section", { class: "panel", id: title.toLowerCase() }, h("h2", {}, title), list),
        ),
    ];

    constructor(
        private client: Client,
        private role: Role,
    ) {}

    /** Until the signal aborts. A tab that nobody sees costs the server nothing. */
    async keepFresh(signal: AbortSignal, onFailure: (thrown: unknown) => void): Promise<void> {
        while (!signal.aborted) {
            try {
                if (!document.hidden) await this.#refresh();
                fill(this.#fault);
            } catch (thrown) {
                fill(this.#fault, explain(thrown));
                onFailure(thrown);
            }
            await sleep(REFRESH_MS, signal);
        }
    }

    async #refresh(): Promise<void> {
        const nodes = await command(this.client, "sql", NODES);
        this.#chart(rowsOf(nodes));
        redraw(this.#lists.Nodes, drawTable(nodes, "There are none."));
        const rooms = await command(this.client, "sql", ROOMS);
        redraw(
            this.#lists.Rooms,
            drawTable(rooms, "No room is open.", (room) => this.#roomActions(room)),
        );
        const players = await command(this.client, "players");
        redraw(
            this.#lists.Players,
            drawTable(players, "Nobody is on.", (player) => this.#playerActions(player)),
        );
    }

    #chart(nodes: Row[]): void {
        const all = (column: string) => nodes.map((node) => Number(node[column] ?? 0));
        const sum = (column: string) => all(column).reduce((a, b) => a + b, 0);
        const most = (column: string) => Math.max(0, ...all(column));
        this.#players.add(sum("players"), sum("connections"));
        this.#ticks.add(most("tick_mean_ms"), most("tick_worst_ms"));
        this.#traffic.add(sum("bytes_out_per_s") / 1000, sum("bytes_in_per_s") / 1000);
    }

    #roomActions({ room, access }: Row) {
        const close = () =>
            confirm(`End match ${room} now?`) && command(this.client, "close", `${room}`);
        return [
            access === "public" &&
                h("a", { href: `./#watch=${room}`, target: "_blank", rel: "noopener" }, "Spectate"),
            this.role !== "read-only" && button("Close", close, "small"),
        ];
    }

    #playerActions({ account, name }: Row) {
        if (this.role === "read-only" || account === this.client.account?.account) return [];
        return ["Kick", "Mute", "Ban"].map((verb) => {
            const act = () => {
                const asked = verb === "Kick" ? "A reason" : "How long (such as 12h), and a reason";
                const words = prompt(`${verb} ${name}? ${asked}:`)?.split(/\s+/).filter(Boolean);
                return words && command(this.client, verb.toLowerCase(), `${account}`, ...words);
            };
            return button(verb, act, "small");
        });
    }
}
