/** Where a player can go from a result. */
import { type AnyRoom, type Picks, type Result, RiposteError } from "@riposte/client";
import { button } from "../../kit/controls.ts";
import { type Child, h } from "../../kit/dom.ts";
import { openCharacter } from "../character/sheet.ts";
import { replayButton } from "../profile/history.ts";
import { levelsOf, nameIn } from "../words.ts";
import type { RoomView } from "./view.ts";

type Way = [label: string, go: () => Promise<unknown>];

function nextLevel({ pack, rules, setup }: AnyRoom): string | undefined {
    const levels = levelsOf(pack, rules);
    const later = levels.slice(levels.findIndex(({ id }) => id === setup.level) + 1);
    return later.find((level) => level.min_hunters <= Number(setup.hunters))?.id;
}

/** The server soon forgets a finished room, and a player may have been long in the shop. */
const ifForgotten = (instead: () => Promise<unknown>) => (thrown: unknown) => {
    if (thrown instanceof RiposteError && thrown.code === "not_found") return instead();
    throw thrown;
};

/** The likeliest comes first. */
function waysFrom({ client, room, exit }: RoomView, result: Result, outcome: string): Way[] {
    const afresh = (rules: string, setup?: Picks) => () =>
        room.code ? client.create({ rules, setup, private: true }) : client.join({ rules, setup });
    const again = afresh(room.rules.id, room.setup);
    const rematch = () => client.join({ rematch: room.id });
    const hasOthers = result.players.length > 1;
    const isSetback =
        outcome === "loss" && !result.players.some((player) => player.outcome === "win");
    const level = outcome === "win" && !hasOthers && nextLevel(room);
    const toLevel = (rules: string) => afresh(rules, { ...room.setup, level: `${level}` });

    if (room.ranked) {
        const requeue = () => client.queue({ rules: room.rules.id }).then(() => exit());
        return [
            ["Queue again", requeue],
            ["Rematch", rematch],
        ];
    }
    if (outcome === "win" && result.next) {
        const alone =
            level && result.next === room.rules.id ? toLevel(result.next) : afresh(result.next);
        const onward: Way = ["Continue", () => client.moveOn(room).catch(ifForgotten(alone))];
        return hasOthers ? [onward] : [onward, ["Play again", again]];
    }
    if (hasOthers) {
        const together: Way = [isSetback ? "Try again" : "Rematch", rematch];
        return room.code ? [together] : [together, ["New match", again]];
    }
    // A rematch keeps one who plays a stage apart in the party that came with them.
    if (isSetback)
        return [["Try again", room.code ? () => rematch().catch(ifForgotten(again)) : again]];
    return level
        ? [
              ["Next level", toLevel(room.rules.id)],
              ["Play again", again],
          ]
        : [["Play again", again]];
}

export function waysOn(view: RoomView, result: Result, outcome: string): Child {
    const { room } = view;
    const replay = result.players.length > 0 && room.rules.replay && replayButton(room.id);
    if (room.spectating) return replay;
    return [
        waysFrom(view, result, outcome).map(([label, go], at) =>
            button(label, go, at ? "" : "primary"),
        ),
        room.rules.characters && button("Character", () => openCharacter(view), "", "bag"),
        replay,
    ];
}

export function whatFollows({ room }: RoomView, { next }: Result): Child {
    if (!next) return undefined;
    const level = next === room.rules.id && nextLevel(room);
    const name = level ? nameIn(room.pack.levels, level) : nameIn(room.pack.rules, next);
    return h("p", "muted", "Next: ", h("b", {}, name));
}
