/** The dialogs that lead into a room. */
import type { Picks, Rules } from "@riposte/client";
import { button, form, menu, row, stack, toggle } from "../../kit/controls.ts";
import { openDialog } from "../../kit/dialog.ts";
import { fill, h } from "../../kit/dom.ts";
import type { View } from "../app.ts";
import { rulesPicture } from "../art/thumbnails.ts";
import { lockNote, lockOn } from "../character/locks.ts";
import { aboutRules, dotted, fullName, rulesInOrder, seatsOf } from "../words.ts";
import { partyPicker, setupPickers } from "./picks.ts";

export function openLaunch(view: View, rules: Rules): void {
    const { client, pack } = view;
    const [setup, loadout]: [Picks, Picks] = [{}, {}];
    const play = button("Play", () => client.join({ rules, setup, loadout }), "primary", "play");
    play.autofocus = true;
    const host = () => {
        dialog.close();
        openCreate(view, rules);
    };
    const needs = lockOn(view, rules);
    const pickers = [partyPicker(pack, rules, loadout), setupPickers(view, rules, setup)];
    const dialog = openDialog(
        rules.name,
        !pickers.some(Boolean) && rulesPicture(pack, rules),
        h("p", "muted", dotted(seatsOf(rules), aboutRules(pack, rules))),
        lockNote(needs) ?? [
            pickers,
            row(rules.max_players > 1 && button("With friends", host, "", "people"), play),
        ],
    );
}

export function openCreate(view: View, suggested?: Rules): void {
    const { client, pack } = view;
    const open = rulesInOrder(pack).filter((rules) => !lockOn(view, rules));
    const first = suggested ?? pack.rules.find((rules) => open.includes(rules));
    if (!first) return;
    const wanted = { rules: first, setup: {}, loadout: {}, private: true, ready_up: true };
    const pickers = stack();
    const choose = (rules: Rules) => {
        Object.assign(wanted, { rules, setup: {}, loadout: {} });
        fill(
            pickers,
            h("p", "note", dotted(seatsOf(rules), aboutRules(pack, rules))),
            partyPicker(pack, rules, wanted.loadout),
            setupPickers(view, rules, wanted.setup),
        );
    };
    choose(first);
    const games = open.map((rules) => ({
        value: rules,
        label: fullName(pack, rules.id),
    }));
    const fields = [
        menu("Game", games, first, choose),
        pickers,
        toggle("Private: only those with the link can come", true, (isOn) => {
            wanted.private = isOn;
        }),
        toggle("Wait until everyone is ready", true, (isOn) => {
            wanted.ready_up = isOn;
        }),
    ];
    openDialog(
        "New room",
        form(fields, "Create room", () => client.create(wanted)),
    );
}
