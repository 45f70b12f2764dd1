/** Achievements, and the costumes that they unlock. */
import type { Profile, Unlockable } from "@riposte/client";
import { badge, button, meter, redraw } from "../../kit/controls.ts";
import { type Child, h } from "../../kit/dom.ts";
import { icon } from "../../kit/icons.ts";
import { loading, nothing } from "../../kit/loading.ts";
import type { View } from "../app.ts";
import { avatar } from "../art/avatar.ts";
import { byId, capitalised, date, dotted, figure, nameIn } from "../words.ts";

function advance({ goals, percent }: Unlockable): Child {
    const counts = goals?.map(
        ({ stat, have, need }) =>
            `${capitalised(stat)} ${figure(Math.min(have, need))}/${figure(need)}`,
    );
    return counts && [meter(percent / 100), h("p", "note", dotted(...counts))];
}

export function achievementsOf({ client, pack }: View, { account }: Profile): Child {
    const item = (each: Unlockable) =>
        h(
            "article",
            `item panel feat ${each.unlocked ? "unlocked" : ""}`,
            h("div", "medal", icon(each.unlocked ? "trophy" : "lock")),
            h(
                "div",
                "words",
                h("strong", {}, nameIn(pack.achievements, each.id)),
                h("p", "note", byId(pack.achievements, each.id)?.description),
                each.unlocked
                    ? h("p", "note earned", `Earned ${date(each.unlocked_at ?? 0)}`)
                    : advance(each),
            ),
        );
    const items = loading(async () => {
        const { achievements } = await client.request("achievements", { account });
        if (!achievements.length) return nothing("This game has no achievements.");
        return achievements.sort((a, b) => b.percent - a.percent).map(item);
    });
    return h("div", "cards wider", items);
}

export function costumesOf(
    { client, pack }: View,
    { account }: Profile,
    onWear: (costume?: string) => void,
): Child {
    const isOwn = account === client.account?.account;
    const load = async () => {
        const owned = await client.request("costumes", { account });
        const wardrobe = h("div", "contents");
        const wear = async (costume?: string) => {
            const { wearing } = await client.request("wear", { costume });
            onWear(wearing);
            draw(wearing);
        };
        const card = (wearing: string | undefined, each?: Unlockable) => {
            const name = each ? nameIn(pack.costumes, each.id) : "Plain clothes";
            const isLocked = each && !each.unlocked;
            const isWorn = each?.id === wearing;
            const how = byId(pack.achievements, each?.achievement)?.description;
            return h(
                "article",
                {
                    class: `costume panel ${isLocked ? "locked" : isWorn ? "worn" : ""}`,
                    "aria-label": name,
                },
                avatar(pack, { account, costume: each?.id }),
                h("strong", {}, name),
                isLocked && [
                    h("p", "note", icon("lock"), " ", how),
                    each.goals && meter(each.percent / 100),
                ],
                isOwn && !isLocked
                    ? button(
                          isWorn ? "Wearing" : "Wear",
                          () => wear(each?.id),
                          isWorn ? "quiet" : "",
                      )
                    : isWorn && badge("Wearing", "gold"),
            );
        };
        const draw = (wearing?: string) =>
            redraw(
                wardrobe,
                card(wearing),
                owned.costumes.map((each) => card(wearing, each)),
            );
        draw(owned.wearing);
        return wardrobe;
    };
    return h("div", "tiles", loading(load));
}
