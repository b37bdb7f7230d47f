/** Taking a view away: as a link, as a curl command or as a file. */
import { send, urlOf } from "./api.js";
import { curlCommand } from "./curl.js";
import { byId, make, typedById } from "./dom.js";
import { messageOf, showProblem, toast } from "./notice.js";

/** @import {Format, Offer} from "./types.js" */

/** A format that is not listed goes by its suffix and media type. */
const FORMAT_WORDS = new Map([
    ["png", ["Picture", "In the style on show"]],
    ["json", ["JSON", "Tile ids, legend and lists"]],
    ["txt", ["Text", "A character a cell"]],
    ["bin", ["Bytes", "A tile id a byte"]],
    ["zip", ["Tiled bundle", "Both maps and the tileset"]],
    ["tmj", ["Tiled JSON", "For Phaser; needs the tileset"]],
    ["tmx", ["Tiled XML", "For Godot or Unity; needs the tileset"]],
    ["dd2vtt", ["Universal VTT", "For virtual tabletops"]],
]);
const SAVING_MILLISECONDS = 60_000;

/**
 * @param {string} text
 * @param {string} confirmation
 */
async function copy(text, confirmation) {
    try {
        await navigator.clipboard.writeText(text);
        toast(confirmation);
    } catch {
        // Browsers give no clipboard to a page served over plain HTTP from another machine.
        const box = typedById("copy-text", HTMLTextAreaElement);
        box.value = text;
        typedById("copy-by-hand", HTMLDialogElement).showModal();
        box.select();
    }
}

/**
 * Fetches first, where a plain link would save a refusal under the map's name.
 * @param {Offer} offer
 * @param {string} format
 */
async function save(offer, format) {
    const file = await (await send(offer.call(format))).blob();
    const href = URL.createObjectURL((await offer.finish?.(format, file)) ?? file);
    make("a", { href, download: `${offer.name}.${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), SAVING_MILLISECONDS);
}

/**
 * @param {Offer} offer
 * @param {Format} format
 */
function downloadButton(offer, { name, media_type }) {
    const [title, help] = FORMAT_WORDS.get(name) ?? [name, media_type];
    const lines = [help, offer.caveat(name)].filter(Boolean);
    const button = make(
        "button",
        {},
        `${title} (.${name})`,
        ...lines.map((line) => make("span", { className: "help" }, line)),
    );
    button.onclick = async () => {
        if (button.ariaDisabled) return;
        button.ariaDisabled = "true";
        byId("downloads-problem").textContent = "";
        await save(offer, name).catch((error) => (byId("downloads-problem").textContent = messageOf(error)));
        button.ariaDisabled = null;
    };
    return button;
}

/** @param {Offer} offer */
function openDownloads(offer) {
    byId("downloads-extent").textContent = `This saves ${offer.extent}.`;
    byId("downloads-problem").textContent = "";
    byId("downloads-list").replaceChildren(...offer.formats.map((format) => downloadButton(offer, format)));
    const tileset = urlOf({ path: "tileset.png", query: offer.tileset });
    byId("downloads-links").replaceChildren(
        make("a", { href: tileset, download: "tileset.png" }, "Tileset"),
        ...offer.links.map(([title, call]) => make("a", { href: urlOf(call), target: "_blank" }, title)),
    );
    typedById("downloads", HTMLDialogElement).showModal();
}

/** @param {Offer} offer */
function copyCurl(offer) {
    return copy(
        curlCommand(offer.call("png"), `${offer.name}.png`),
        `Copied a command that saves ${offer.extent}${offer.lacksEntities ? ", without its entities" : ""}.`,
    );
}

/** @param {() => Offer} currentOffer */
export function wireSharing(currentOffer) {
    const withOffer = (/** @type {(offer: Offer) => unknown} */ use) => () => {
        try {
            use(currentOffer());
        } catch (error) {
            showProblem(error);
        }
    };
    byId("copy-link").onclick = () => copy(location.href, "Copied a link to this view.");
    byId("copy-curl").onclick = withOffer(copyCurl);
    byId("open-downloads").onclick = withOffer(openDownloads);
    byId("share").hidden = false;
}
