/** Each screen and each room has a link, which is the part of the address after the #. */
import type { AnyRoom, Picks } from "@riposte/client";

export function linkTo(screen: string, value?: string | number, others: Picks = {}): string {
    const parts = Object.entries({ [screen]: value, ...others }).map(([name, each]) =>
        each === undefined ? name : `${name}=${encodeURIComponent(each)}`,
    );
    return `#${parts.join("&")}`;
}

export function roomLink({ id, code, replay }: AnyRoom, spectate = false): string {
    if (replay) return linkTo("replay", id);
    if (code) return linkTo("code", code, spectate ? { spectate: 1 } : {});
    return linkTo(spectate ? "watch" : "room", id);
}

export const readLink = (hash = location.hash) => new URLSearchParams(hash.slice(1));
/** A link's first key, which says what kind it is. */
export const kindOf = (link: URLSearchParams): string => link.keys().next().value ?? "";
export const wholeLink = (hash: string) => new URL(hash, location.href).href;
