/** How the match stands: the clock and the goal, the leaders, and the whole scoreboard. */
import { type ArenaRoom, type Pose, TICKS_PER_SECOND } from "@riposte/client";
import { type Child, h } from "../../kit/dom.ts";
import type { Frame } from "../common/frame.ts";
import { type Sides, teamName } from "../common/sides.ts";
import { bar, nameOf, refill, setVariable, write } from "./parts.ts";

const LEADERS = 4;

export function secondsUntil(tick: number, { scene }: Frame): number {
    return Math.max(Math.ceil((tick - scene.tick) / TICKS_PER_SECOND), 0);
}

function livesText(lives: number): string {
    return lives ? `${lives} ${lives === 1 ? "life" : "lives"}` : "Last life";
}

export class Scores {
    #clock = h("b", "arena-clock");
    #teams = [h("div", "arena-teams"), h("div", "arena-teams")] as const;
    #goal = h("div", "arena-goal");
    #bossName = h("b");
    #boss = bar("boss", this.#bossName);
    readonly top = h(
        "div",
        "arena-top",
        h("div", "arena-tally", this.#teams[0], this.#clock, this.#teams[1]),
        this.#goal,
        this.#boss,
    );
    readonly leaders = h("div", {
        class: "arena-leaders",
        role: "button",
        title: "Scoreboard (Tab)",
    });
    readonly board = h("div", "arena-board panel glass");
    #isPinned = false;

    constructor(
        private room: ArenaRoom,
        private sides: Sides,
    ) {
        for (const element of [this.leaders, this.board])
            element.onclick = () => {
                this.#isPinned = !this.#isPinned;
            };
    }

    update(frame: Frame, isBoardHeld: boolean): void {
        const players = frame.scene.bodies
            .filter(({ seat }) => seat >= 0)
            .sort((a, b) => b.score - a.score || a.deaths - b.deaths || a.seat - b.seat);
        const key = [
            this.room.roster.players,
            frame.followed?.id,
            players.map(({ id, side, score, kills, deaths }) => [id, side, score, kills, deaths]),
        ];
        this.#showClock(frame);
        this.#showTeams(frame);
        this.#showGoal(frame);
        refill(this.leaders, key, () => this.#leaderRows(players, frame.followed));
        this.board.hidden = !isBoardHeld && !this.#isPinned;
        if (!this.board.hidden) refill(this.board, key, () => this.#table(players, frame.followed));
    }

    #showClock(frame: Frame): void {
        const { stage, deadline = 0 } = frame.match ?? {};
        const { time_limit } = this.room.rules;
        this.#clock.hidden = !time_limit;
        if (stage === "over" && this.#clock.textContent) return;
        const left =
            stage === "waiting"
                ? Math.ceil(time_limit / TICKS_PER_SECOND)
                : secondsUntil(deadline, frame);
        write(this.#clock, `${Math.floor(left / 60)}:${`${left % 60}`.padStart(2, "0")}`);
        this.#clock.classList.toggle("urgent", stage === "playing" && left <= 10);
    }

    #showTeams({ scene }: Frame): void {
        const teams = scene.state.all("team");
        const half = Math.ceil(teams.length / 2);
        [teams.slice(0, half), teams.slice(half)].forEach((some, wing) => {
            refill(this.#teams[wing] as HTMLElement, some, () =>
                some.map(({ side, score }) =>
                    h(
                        "b",
                        {
                            title: teamName(side),
                            style: { "--colour": this.sides.teamColour(side).getStyle() },
                        },
                        score,
                    ),
                ),
            );
        });
    }

    #showGoal({ match, scene }: Frame): void {
        const { rules, pack } = this.room;
        const bossType = pack.bodies[rules.boss ?? -1];
        const monsters = scene.bodies.filter(({ seat, state }) => seat < 0 && state !== "dead");
        const ownWords = typeof rules.meta.goal === "string" && rules.meta.goal;
        const facts = [
            rules.score_limit > 0 && `First to ${rules.score_limit}`,
            ownWords ||
                (rules.goal === "exit" && "Reach the exit") ||
                (rules.goal === "boss" && `Defeat ${bossType?.name}`),
            !!match?.wave && `Wave ${match.wave} of ${match.waves}`,
            !!match?.wave && monsters.length > 0 && `${monsters.length} left`,
            rules.sides === "coop" && livesText(match?.lives ?? 0),
        ].filter((fact) => fact);
        refill(this.#goal, facts, () => facts.map((fact) => h("span", "", fact)));

        const boss = monsters.find(({ type }) => type.id === bossType?.id);
        this.#boss.hidden = !boss;
        if (!boss) return;
        write(this.#bossName, boss.type.name);
        setVariable(this.#boss, "--value", boss.health / boss.health_max);
    }

    /** The first few, and the followed player wherever they stand. */
    #leaderRows(players: Pose[], followed?: Pose): Child {
        return players.map((body, place) => {
            const isFollowed = body.id === followed?.id;
            if (place >= LEADERS && !isFollowed) return undefined;
            return h(
                "div",
                isFollowed ? "followed" : "",
                h("small", "", place + 1),
                nameOf(body, this.sides),
                h("b", "", body.score),
            );
        });
    }

    #table(players: Pose[], followed?: Pose): Child {
        const { rules, map } = this.room;
        const rows =
            rules.sides === "teams" ? players.toSorted((a, b) => a.side - b.side) : players;
        const row = (body: Pose) => {
            const { ai, away } = this.sides.player(body) ?? {};
            const tags = [ai && "AI", away && "Away"].map((tag) => tag && h("span", "label", tag));
            return h(
                "tr",
                body.id === followed?.id ? "followed" : "",
                h("td", "", h("div", "", nameOf(body, this.sides), tags)),
                [body.kills, body.deaths, body.score].map((count) => h("td", "", count)),
            );
        };
        const headings = ["Player", "Kills", "Deaths", "Score"].map((text) =>
            h("th", "label", text),
        );
        return [
            h("h2", "name", rules.name),
            h("p", "muted name", map.name),
            h("table", "", h("thead", "", h("tr", "", headings)), h("tbody", "", rows.map(row))),
        ];
    }
}
