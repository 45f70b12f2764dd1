/** Handing a link to a friend. */
import { button, stack } from "../kit/controls.ts";
import { fill, h } from "../kit/dom.ts";
import { wholeLink } from "./links.ts";

/** Plain HTTP from another machine has no `navigator.clipboard`. */
async function copy(input: HTMLInputElement): Promise<boolean> {
    input.focus();
    input.select();
    if (document.execCommand("copy")) return true;
    return (
        navigator.clipboard?.writeText(input.value).then(
            () => true,
            () => false,
        ) ?? false
    );
}

const isLocal = () => /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);

export function invitation(link: string, code?: string): HTMLElement {
    const input = h("input", { readonly: true, value: wholeLink(link), "aria-label": "Link" });
    input.addEventListener("focus", () => input.select());
    const note = h(
        "p",
        { class: "note", role: "status" },
        code && ["Or give them the code ", h("b", "code", code.replace(/^.{4}/, "$&-")), ". "],
    );
    const copier = button(
        "Copy link",
        async () => {
            const said = (await copy(input)) ? "Copied" : "Copy it by hand";
            fill(copier.lastElementChild as Element, said);
        },
        "",
        "link",
    );
    if (isLocal())
        note.append("This link works only on this computer. For friends, serve with --lan.");
    return stack(h("div", "joined", input, copier), note);
}
