/** What a match has earned, for its result. */
import type { Pack, Progress } from "@riposte/client";
import { row } from "../../kit/controls.ts";
import { type Child, h } from "../../kit/dom.ts";
import { goodsTag } from "../../kit/goods.ts";
import { describeBonus, growth } from "../character/growth.ts";
import { hasRisen } from "../rewards.ts";
import { byId, count, dotted, figure, signed } from "../words.ts";

const FORFEIT =
    "Your character changed elsewhere during this match, so some of what it gained here does not count.";

const gain = (label: string, value: string, note: string) =>
    h("p", "gain", h("span", "label", label), h("b", "display", value), h("span", "note", note));

function loot(pack: Pack, progress: Progress): Child {
    const { goods = [], level, level_before } = progress;
    const changes = goods.flatMap((each) => {
        const kind = byId(pack.goods, each.goods);
        return kind && each.change ? { ...each, kind } : [];
    });
    const experience = changes.find(({ kind }) => kind.kind === "experience")?.count ?? 0;
    const bonuses = pack.experience_levels
        .slice(level_before, level)
        .map(({ bonus }) => describeBonus(bonus));
    return [
        changes.length > 0 &&
            row(changes.map(({ kind, change }) => goodsTag(kind, signed(change)))),
        hasRisen(progress) &&
            h("p", "risen", h("b", "display", "Level up!"), " ", dotted(...bonuses)),
        !!level && growth(pack, { level, experience }),
    ];
}

export function gains(pack: Pack, progress: Progress): Child {
    const { rating, record, goods_forfeited } = progress;
    return [
        rating &&
            gain("Rating", figure(rating.rating), `${signed(rating.change)} · rank ${rating.rank}`),
        record && gain("New best", count(record.moves, "move"), `rank ${record.rank}`),
        loot(pack, progress),
        goods_forfeited && h("p", "fault", FORFEIT),
    ];
}
