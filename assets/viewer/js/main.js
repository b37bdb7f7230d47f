/** Starts the page, and shows whichever view its address names. */
import { change, linkTo, readAddress, remember } from "./address.js";
import { fetchJson } from "./api.js";
import { byId, fill, typedById } from "./dom.js";
import { DungeonView } from "./dungeon/view.js";
import { clearProblem, showProblem } from "./notice.js";
import { namesAtFault } from "./reset.js";
import { wireSharing } from "./share.js";
import { askWatch, followReloads } from "./watch.js";
import { worldQuery, WorldView } from "./world/view.js";

/** @import {ViewName} from "./address.js" */
/** @import {Catalog, View} from "./types.js" */

/** @type {ViewName[]} */
const VIEW_NAMES = ["world", "dungeon"];
const OPENING_PRESET = "realms";
const seedInput = typedById("seed", HTMLInputElement);
const main = byId("main");

/** @type {{catalog: Catalog, views: Record<ViewName, View>} | undefined} */
let app;
let drawing = new AbortController();
/** @type {Map<ViewName, URLSearchParams>} */
const leftAt = new Map();

/** @param {AbortSignal} signal */
async function load(signal) {
    /** @type {[Catalog, boolean]} */
    const [catalog] = await Promise.all([fetchJson({ path: "algorithms" }, signal), askWatch()]);
    // A later draw has begun to load too, and Leaflet takes each map only once.
    signal.throwIfAborted();
    const views = { world: new WorldView(catalog), dungeon: new DungeonView(catalog) };
    byId("release").textContent = `mapgen ${catalog.release}`;
    wireSharing(() => {
        const { view, state } = readAddress();
        return views[view].offer(state);
    });
    followReloads(() => redraw(catalog).catch(showProblem));
    return { catalog, views };
}

/**
 * After the daemon has reloaded. The forms are built once, so other presets or packs take a new page.
 * @param {Catalog} known
 */
async function redraw(known) {
    const choices = (/** @type {Catalog} */ { release, packs, world }) =>
        JSON.stringify([release, packs, world.presets]);
    if (choices(await fetchJson({ path: "algorithms" })) === choices(known)) draw();
    else location.reload();
}

/** @param {ViewName} view */
function reveal(view) {
    const focusedStage = document.activeElement?.closest(".stage")?.id;
    for (const name of VIEW_NAMES) {
        byId(`${name}-stage`).hidden = byId(`${name}-controls`).hidden = name !== view;
        byId(`${name}-tab`).ariaCurrent = name === view ? "page" : null;
    }
    if (focusedStage && focusedStage !== `${view}-stage`) byId(`${view}-map`).focus();
}

/**
 * Each tab leads back to where its view was left, or at first to the seed in use.
 * @param {string} seed
 * @param {string | null} enteredFrom The state of the world that the level on show is in.
 */
function pointTabs(seed, enteredFrom) {
    let world = leftAt.get("world");
    const home = new URLSearchParams(enteredFrom ?? { seed, preset: OPENING_PRESET });
    if (!world || (enteredFrom && `${worldQuery(world)}` !== `${worldQuery(home)}`)) world = home;
    byId("world-tab").setAttribute("href", linkTo("world", world));
    byId("dungeon-tab").setAttribute(
        "href",
        linkTo("dungeon", leftAt.get("dungeon") ?? new URLSearchParams({ seed })),
    );
}

async function draw() {
    drawing.abort();
    drawing = new AbortController();
    const { signal } = drawing;
    clearProblem();
    main.ariaBusy = "true";
    let failed = false;
    try {
        app ??= await load(signal);
        const { view, state } = readAddress();
        // A link names its seed, so that it outlives a change to the server's default.
        const seed = state.get("seed") || app.catalog.seed;
        // One that has a seed and no preset means the API's default, as it does in any URL.
        if (view === "world" && !state.has("seed") && !state.has("preset"))
            remember(view, { preset: OPENING_PRESET });
        remember(view, { seed });
        fill(seedInput, seed);
        document.title = `${seed} · ${view} · mapgen`;
        reveal(view);
        pointTabs(seed, state.get("world"));
        await app.views[view].show(readAddress().state, signal);
    } catch (error) {
        failed = true;
        if (!signal.aborted) showProblem(error);
    }
    if (signal.aborted) return;
    main.ariaBusy = "false";
    // After a failure the last map stays, dimmed, since it is not what the controls describe.
    main.classList.toggle("stale", failed);
}

/** @param {string} seed With another, a level is not the site that it was named for, and a route's ends are elsewhere. */
function changeSeed(seed) {
    change({ seed, site: null, from: null, to: null });
}

function startOver() {
    const names = namesAtFault(readAddress().state, byId("problem-text").textContent ?? "");
    change(Object.fromEntries(names.map((name) => [name, null])));
}

function toggleSheet() {
    byId("unfold").ariaExpanded = String(byId("panel").classList.toggle("unfolded"));
}

addEventListener("hashchange", (event) => {
    const left = readAddress(new URL(event.oldURL).hash);
    leftAt.set(left.view, left.state);
    draw();
});
for (const name of VIEW_NAMES) {
    byId(`${name}-tab`).onclick = (event) => {
        if (readAddress().view === name) event.preventDefault();
    };
}
seedInput.onchange = () =>
    changeSeed((seedInput.value = seedInput.value.trim() || (app?.catalog.seed ?? "")));
byId("reroll").onclick = () => changeSeed(String(crypto.getRandomValues(new Uint32Array(1))[0]));
byId("unfold").onclick = toggleSheet;
byId("skip").onclick = () => byId(`${readAddress().view}-map`).focus();
byId("retry").onclick = draw;
byId("start-over").onclick = startOver;
byId("dismiss").onclick = clearProblem;
draw();
