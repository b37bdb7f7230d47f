/** The viewer's world tab. */
import assert from "node:assert/strict";
import { eventually } from "./support/browser.js";
import { alike, assertShows, colorAt, decode, middleOf, tilesRoundOrigin } from "./support/pixels.js";
import { daemon, pageTest } from "./support/suite.js";
import {
    assertApart,
    assertState,
    assertText,
    BARE,
    button,
    centreOf,
    CLIPBOARD,
    copied,
    download,
    dragFromCentre,
    open,
    runInShell,
    settled,
    stateOf,
    type,
} from "./support/viewer.js";

const MAP = "#world-map";
const catalog = await daemon.json("/algorithms");

/** The view is centred on the middle of cell (0, 0), which is up to 8 pixels from where the tiles meet. */
async function assertShowsWorld(page, zoom, query) {
    const shift = zoom >= 14 ? Math.round(2 ** (zoom - 14) / 2) : 0;
    await assertShows(page, MAP, await tilesRoundOrigin(daemon, zoom, query), 0.99, shift);
}

pageTest(
    "the bare address shows realms, with the configured seed and its legend, asking nothing of other hosts",
    async (page) => {
        const origins = new Set();
        page.on("request", (request) => origins.add(new URL(request.url()).origin));
        await page.goto(daemon.url);
        await assertState(page, { seed: catalog.seed, preset: "realms", x: "0", y: "0", zoom: "13" });
        await assertShows(page, MAP, await tilesRoundOrigin(daemon, 13, "preset=realms"), 0.7);
        const { legend } = await daemon.json("/area?preset=realms&width=1&height=1");
        const names = await page.locator("#world-legend li").allInnerTexts();
        assert.deepEqual(
            names.map((name) => name.toLowerCase().replaceAll(" ", "_")),
            legend.map(({ name }) => name),
        );
        assert.deepEqual([...origins], [daemon.url]);
    },
);

pageTest("the legend has the colours that the tiles have", async (page) => {
    const { places } = await daemon.json("/nearest?seed=7&kind=city");
    const swatch = page.locator("#world-legend li", { hasText: /^Field$/ }).locator(".swatch");
    for (const [zoom, style] of [
        [14, "flat"],
        [14, "auto"],
        [11, "auto"],
    ]) {
        await open(page, `world?seed=7&zoom=${zoom}&style=${style}&${BARE}`);
        const [x, y] = [places[0].x, places[0].y].map((cell) => (cell + 2 ** 21) >> (22 - zoom));
        const tile = decode(await daemon.bytes(`/tiles/${zoom}/${x}/${y}.png?seed=7&style=${style}`));
        await eventually(async () => {
            const css = await swatch.evaluate((element) => element.style.backgroundColor);
            const pixel = Buffer.from([...css.match(/\d+/g).map(Number), 255]);
            assert.ok(tile.data.includes(pixel), `${css} is not in a ${style} tile at zoom ${zoom}`);
        });
    }
});

pageTest("every zoom draws its tiles in place", async (page) => {
    for (const zoom of [1, 8, 14, 18]) {
        await open(page, `world?seed=7&zoom=${zoom}&${BARE}`);
        await assertShowsWorld(page, zoom, "seed=7");
    }
});

pageTest("the seed, preset, style and settings redraw the map, and Back undoes them", async (page) => {
    await open(page, `world?zoom=14&${BARE}`);
    assert.equal(await page.locator("#world-settings .field").count(), catalog.world.params.length);
    await type(page.locator("#seed"), "tide");
    await page.locator("#preset").selectOption("overmap");
    await page.locator("#world-styles").getByLabel("Flat").check();
    await page.getByText("Forests", { exact: true }).click();
    const threshold = page.getByLabel("Forest threshold", { exact: true });
    const preset = catalog.world.presets.find(({ name }) => name === "overmap");
    assert.equal(await page.getByLabel("Forest north").inputValue(), String(preset.values.forest_north));

    await type(threshold, "0.05");
    await assertShowsWorld(page, 14, "seed=tide&preset=overmap&style=flat&forest_threshold=0.05");
    await page.goBack();
    await assertShowsWorld(page, 14, "seed=tide&preset=overmap&style=flat");
    assert.equal(await threshold.inputValue(), String(preset.values.forest_threshold));

    await page.getByText("Roads and sites").click();
    await page.getByLabel("Roads", { exact: true }).uncheck();
    await page.locator(".field:has(#world-settings-site_density) [type=range]").fill("1000");
    await assertState(page, { roads: "false", site_density: "1" });
    await button(page, "Reset").click();
    await assertState(page, { roads: undefined, site_density: undefined, preset: "overmap" });
});

pageTest(
    "dragging and zooming make a permalink that shows the same",
    async (page) => {
        await open(page, `world?seed=7&zoom=14&${BARE}`);
        await dragFromCentre(page, -200, 100);
        await eventually(() =>
            assert.ok(Math.hypot(stateOf(page).x - 200, Number(stateOf(page).y) + 100) <= 8),
        );
        await page.getByRole("button", { name: "Zoom out" }).click();
        await assertState(page, { zoom: "13" });

        const link = await copied(page, "Copy link");
        const state = stateOf(page);
        await open(page, link.split("#")[1]);
        assert.deepEqual(stateOf(page), state);
        await assertText(page, "#world-readout", `x ${state.x}, y ${state.y}`);
    },
    { ...CLIPBOARD, reducedMotion: "reduce" },
);

pageTest("the readout names the cell under the pointer", async (page) => {
    await open(page, "world?seed=7&x=-180&y=0&zoom=18");
    const centre = await centreOf(page);
    for (const [x, y, chunk] of [
        [-181, -1, "-2, -1"],
        [-180, 0, "-1, 0"],
        [-163, 11, "-1, 0"],
    ]) {
        await page.mouse.move(centre.x + (x + 180) * 16, centre.y + y * 16);
        const cell = await daemon.json(`/area?seed=7&x=${x}&y=${y}&width=1&height=1&include=elevation`);
        const terrain = cell.legend[cell.tiles[0]].name.replaceAll("_", " ");
        await assertText(
            page,
            "#world-readout",
            `${terrain}\nx ${x}, y ${y}\nchunk ${chunk}\n${cell.elevation[0]} m`,
        );
    }
});

pageTest("the chunk grid lies on the chunks' first cells", async (page) => {
    const size = { width: 400, height: 400 };
    await open(page, `world?seed=7&zoom=14&${BARE}`);
    await assertShowsWorld(page, 14, "seed=7");
    const plain = await middleOf(page, MAP, size);
    await page.getByLabel("Chunk grid").check();
    await eventually(async () => {
        const ruled = await middleOf(page, MAP, size);
        const columns = [...Array(size.width).keys()].filter(
            (x) => !alike(colorAt(ruled, x, 100), colorAt(plain, x, 100)),
        );
        assert.deepEqual(
            columns.map((x) => x + 1 - size.width / 2),
            [-180, 0, 180],
        );
    });
});

pageTest("labels name true cities, the largest among them, and never overlap", async (page) => {
    for (const [query, zoom] of [
        ["seed=7", 11],
        ["seed=7", 13],
        ["seed=7&preset=overmap", 13],
    ]) {
        await open(page, `world?${query}&zoom=${zoom}`);
        const reach = 2 ** (14 - zoom) * 512;
        const { places } = await daemon.json(
            `/places?${query}&x=${-reach}&y=${-reach}&width=${2 * reach}&height=${2 * reach}`,
        );
        const labels = await assertApart(page, ".city");
        assert.ok(labels.length >= 3 && labels.length < 200, `${labels.length} labels`);
        const sizes = labels.map((label) => places.find(({ name }) => name === label).size);
        const inner = places.filter(
            ({ x, y, size }) => size && Math.max(Math.abs(x), Math.abs(y)) < reach / 2,
        );
        assert.ok(Math.max(...sizes) >= Math.max(...inner.map(({ size }) => size)));
    }
});

pageTest("find-nearest goes to what it finds, and says when there is nothing", async (page) => {
    await open(page, "world?seed=7&preset=overmap&x=900&y=-700");
    const [river] = (await daemon.json("/nearest?seed=7&preset=overmap&kind=river&x=900&y=-700")).places;
    await page.locator("#nearest-kind").selectOption("river");
    await button(page, "Find").click();
    await assertText(page, "#world-readout", `River\nx ${river.x}, y ${river.y}`);
    await page.locator("#nearest-kind").selectOption("sea");
    await button(page, "Find").click();
    await assertText(page, "#found", "No sea found within");
});

pageTest(
    "a site leads into its dungeon, and the tab leads back",
    async (page) => {
        const [site] = (await daemon.json("/nearest?seed=7&kind=site")).places;
        const here = { seed: "7", x: `${site.x}`, y: `${site.y}`, zoom: "15" };
        await open(page, `world?${new URLSearchParams(here)}`);
        const marker = page.getByRole("link", { name: site.name });

        await marker.waitFor();
        await dragFromCentre(page, 80, 60);
        await eventually(() => assert.notEqual(stateOf(page).x, here.x));
        const dragged = stateOf(page);
        assert.equal(dragged.seed, "7", "a drag that starts on a site must not enter it");

        await marker.click();
        await assertText(page, "#level-name", site.name);
        await assertState(page, Object.fromEntries(new URL(site.dungeon, daemon.url).searchParams));
        await page.getByRole("link", { name: "World" }).click();
        await assertState(page, dragged);
        await settled(page);
        await marker.waitFor();
    },
    { reducedMotion: "reduce" },
);

pageTest(
    "curl and the downloads give the cells in view",
    async (page) => {
        await open(page, "world?seed=7&river_scale=2&x=500&y=-300&zoom=17");
        const command = await copied(page, "Copy as curl");
        const query = new URL(command.match(/http[^']+/)[0]).searchParams;
        const [x, y, width, height] = ["x", "y", "width", "height"].map((name) => Number(query.get(name)));
        const box = await page.locator(MAP).boundingBox();
        for (const miss of [
            x + width / 2 - 500,
            y + height / 2 + 300,
            width - box.width / 8,
            height - box.height / 8,
        ]) {
            assert.ok(Math.abs(miss) <= 2, command);
        }
        const area = `seed=7&river_scale=2&x=${x}&y=${y}&width=${width}&height=${height}`;
        assert.deepEqual(runInShell(command), await daemon.bytes(`/area.png?${area}&style=sprites&scale=8`));

        await button(page, "Download").click();
        for (const format of ["json", "txt", "zip"]) {
            assert.deepEqual(await download(page, format), await daemon.bytes(`/area.${format}?${area}`));
        }

        await open(page, `world?seed=7&zoom=8&${BARE}`);
        await button(page, "Download").click();
        await assertText(page, "#downloads-list", "Only the middle 2048 × 2048 cells");
        const far = decode(await download(page, "png"));
        assert.ok(Math.abs(far.width - box.width) <= 2 && Math.abs(far.height - box.height) <= 2);
        const tiles = await tilesRoundOrigin(daemon, 8, "seed=7");
        const [left, top] = [far.width, far.height].map((side) => Math.round(side / 2) - 128);
        const same = [...Array(256).keys()].map((at) =>
            [-1, 0, 1].flatMap((x) =>
                [-1, 0, 1].map((y) =>
                    alike(colorAt(far, left + at + x, top + at + y), colorAt(tiles, at, at)),
                ),
            ),
        );
        assert.ok(
            same[0].some((_, shift) => same.every((row) => row[shift])),
            "the picture is not the view",
        );
    },
    CLIPBOARD,
);
