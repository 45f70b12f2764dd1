/** Players, as lists and tables show them. */
import type { Pack, Standing } from "@riposte/client";
import { badge } from "../kit/controls.ts";
import { type Child, h } from "../kit/dom.ts";
import { avatar } from "./art/avatar.ts";
import { linkTo } from "./links.ts";
import { figure, signed } from "./words.ts";

export interface Someone {
    account: number;
    name?: string;
    costume?: string;
}

export const nameOf = ({ account, name }: Someone) => name ?? (account < 0 ? "AI" : "Unknown");

export const playerTag = (pack: Pack, player: Someone, ...after: Child[]) =>
    h("span", "player", avatar(pack, player), h("span", "name", nameOf(player)), after);

/** The AI and deleted accounts have no profile. */
export function playerLink(pack: Pack, player: Someone): HTMLElement {
    const tag = playerTag(pack, player);
    const hasProfile = player.account > 0 && player.name;
    return hasProfile
        ? h("a", { class: "plain", href: linkTo("profile", player.account) }, tag)
        : tag;
}

type Placed = Standing & Someone & { rating_before?: number; rating_after?: number };

export function standings(pack: Pack, players: Placed[], own: number | undefined): HTMLElement {
    const won = ({ outcome }: Placed) => Number(outcome === "win");
    const rows = [...players]
        .sort((a, b) => won(b) - won(a) || b.score - a.score)
        .map((player) => {
            const { rating_before: before, rating_after: after } = player;
            const marks = [
                won(player) > 0 && badge("Won", "gold"),
                player.left_early && badge("Left"),
                before !== undefined && after !== undefined && badge(signed(after - before)),
            ];
            const numbers = [player.score, player.kills, player.deaths, player.damage_dealt];
            return h(
                "tr",
                player.account === own ? "own" : "",
                h("td", "who", h("div", "player", playerLink(pack, player), marks)),
                numbers.map((number) => h("td", {}, figure(number))),
            );
        });
    const heads = ["Player", "Score", "Kills", "Deaths", "Damage"].map((head) =>
        h("th", "label", head),
    );
    return h("table", "standings", h("thead", {}, h("tr", {}, heads)), h("tbody", {}, rows));
}
