/** What surrounds every screen but a room's. */
import type { Pack } from "@riposte/client";
import { iconButton } from "../../kit/controls.ts";
import { type Child, h } from "../../kit/dom.ts";
import { type Icon, icon } from "../../kit/icons.ts";
import type { View } from "../app.ts";
import { muteButton, openSettings } from "../preferences.ts";
import { queueDock } from "./queue.ts";

const TABS: { label: string; icon: Icon; kinds: string[]; suits?(pack: Pack): boolean }[] = [
    { label: "Play", icon: "swords", kinds: ["", "levels"] },
    { label: "Character", icon: "bag", kinds: ["character"], suits: ({ goods }) => !!goods.length },
    { label: "Rooms", icon: "door", kinds: ["rooms"] },
    {
        label: "Ranked",
        icon: "trophy",
        kinds: ["ranked"],
        suits: ({ rules }) => rules.some(({ ranked_players }) => ranked_players),
    },
    { label: "Leaders", icon: "podium", kinds: ["leaders"] },
    { label: "Profile", icon: "person", kinds: ["profile", "account"] },
];

export function frame(view: View, kind: string, content: Child): HTMLElement {
    const tabs = TABS.filter(({ suits }) => suits?.(view.pack) ?? true).map((tab) =>
        h(
            "a",
            { href: `#${tab.kinds[0]}`, "aria-current": tab.kinds.includes(kind) ? "page" : null },
            icon(tab.icon),
            tab.label,
        ),
    );
    const header = h(
        "header",
        "masthead",
        h("a", { class: "wordmark", href: "#" }, "Riposte"),
        h("nav", { class: "sections", "aria-label": "Sections" }, tabs),
        h(
            "a",
            { class: "button quiet whoami", href: "#account", title: "Account" },
            h("span", "name", view.client.account?.name),
        ),
        muteButton(view, view.signal),
        iconButton("Settings", "sliders", () => openSettings(view)),
    );
    return h("div", "lobby", header, h("main", { tabindex: -1 }, content), queueDock(view));
}

export const page = (title: Child, beside: Child, ...content: Child[]) =>
    h("div", "page", h("div", "heading", h("h1", {}, title), beside), content);
