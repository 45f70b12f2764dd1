/** Rule sets that lead one to the next, and how far a character has come along them. */
import type { Pack, Rules } from "@riposte/client";
import { type Holder, lockOn, mapOf } from "../character/locks.ts";

/** A campaign may go round in a circle. */
function stagesFrom(pack: Pack, first: Rules): Rules[] {
    const stages = new Set<Rules>();
    let stage: Rules | undefined = first;
    for (; stage && !stages.has(stage); stage = pack.rules[stage.next ?? -1]) stages.add(stage);
    return [...stages];
}

export const campaignsOf = (pack: Pack): Rules[][] =>
    pack.rules
        .filter(({ next }, index) => next !== null && !pack.rules.some((o) => o.next === index))
        .map((first) => stagesFrom(pack, first));

/** Only a lock that has been opened shows how far a player has come. */
export function furthestStage(holder: Holder, first: Rules): Rules {
    let furthest = first;
    for (const stage of stagesFrom(holder.pack, first)) {
        if (lockOn(holder, stage)) break;
        if (stage.characters && (stage.requires || mapOf(holder.pack, stage)?.requires))
            furthest = stage;
    }
    return furthest;
}
