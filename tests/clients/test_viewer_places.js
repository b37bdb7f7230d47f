/** Asking the world in the viewer: names, borders, search, routes and the ways into levels. */
import assert from "node:assert/strict";
import { eventually } from "./support/browser.js";
import { daemon, pageTest } from "./support/suite.js";
import {
    assertApart,
    assertDrawn,
    assertShowsLevel,
    assertState,
    assertText,
    BARE,
    button,
    open,
    REFUSALS,
    settled,
    SMALL,
    stateOf,
    type,
    worldPointOf,
} from "./support/viewer.js";

const WORLD = "seed=7&preset=realms";
const nearest = async (kind, query = WORLD) =>
    (await daemon.json(`/nearest?${query}&kind=${kind}`)).places[0];
const regions = async (kind) =>
    (await daemon.json(`/places?${WORLD}&kind=${kind}&x=-4096&y=-4096&width=8192&height=8192`)).places;

pageTest(
    "regions, waters and rivers are named from afar and up close",
    async (page) => {
        const [[bay], [province], river] = [
            await regions("bay"),
            await regions("province"),
            await nearest("river"),
        ];
        const { features } = await daemon.json(`/tiles/0/0/0.geojson?${WORLD}`);
        const oceans = features
            .filter(({ properties }) => properties.kind === "ocean")
            .map(({ properties }) => properties.name);
        const riverName = (await daemon.json(`/at?${WORLD}&x=${river.x}&y=${river.y}`)).river.name;
        for (const [{ x, y }, zoom, names] of [
            [{ x: 0, y: 0 }, 0, oceans],
            [province, 12, [province.name]],
            [bay, 15, [bay.name]],
            [river, 17, [riverName]],
        ]) {
            await open(
                page,
                `world?${WORLD}&x=${x}&y=${y}&zoom=${zoom}&${BARE.replace("regions=false", "regions=true")}`,
            );
            const shown = await assertApart(page, ".name");
            assert.ok(
                shown.some((name) => names.includes(name)),
                `zoom ${zoom} has ${shown}, and none of ${names}`,
            );
        }
    },
    SMALL,
);

pageTest(
    "the first screen is one script, few requests for names, and nothing twice",
    async (page) => {
        const asked = [];
        page.on("request", (request) => request.url().startsWith("http") && asked.push(new URL(request.url())));
        await open(page, `world?${WORLD}`);
        const urls = (pattern) => asked.filter(({ pathname }) => pattern.test(pathname)).map(String);
        assert.deepEqual(urls(/^\/(js|css)\//).length, 2);
        assert.ok(urls(/places|geojson/).length <= 20, urls(/places|geojson/).join("\n"));
        const data = urls(/tiles|places|area|algorithms|watch|\/at/);
        assert.equal(new Set(data).size, data.length, data.join("\n"));
    },
    SMALL,
);

pageTest(
    "an address that changes while the page is loading is the one that is drawn",
    async (page) => {
        let release;
        const held = new Promise((resolve) => (release = resolve));
        await page.route("**/watch", (route) => held.then(() => route.continue()));
        await page.goto(`${daemon.url}/#world?${WORLD}`, { waitUntil: "domcontentloaded" });
        await page.evaluate(() => {
            location.hash = "dungeon?algo=cave";
            return new Promise((resolve) => addEventListener("hashchange", resolve));
        });
        release();
        await assertDrawn(page);
        await assertText(page, "#level-name", "Cave");
    },
    SMALL,
);

pageTest(
    "no name covers another, nor a site's marker, nor lies under the search box",
    async (page) => {
        let siteNames = 0;
        for (const preset of ["continents", "overmap", "realms"]) {
            const { x, y } = await nearest("site", `seed=dragon&preset=${preset}`);
            await open(page, `world?seed=dragon&preset=${preset}&x=${x}&y=${y}&zoom=14`);
            await assertApart(page, ".name");
            const covered = await page.locator(".site, #search, #share").evaluateAll((sites) =>
                [...document.querySelectorAll(".name")]
                    .filter((name) =>
                        sites.some((site) => {
                            const [a, b] = [name, site].map((each) => each.getBoundingClientRect());
                            return (
                                a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
                            );
                        }),
                    )
                    .map((name) => name.textContent),
            );
            assert.deepEqual(covered, []);
            assert.ok((await page.locator(".name").count()) && (await page.locator(".site").count()), preset);
            siteNames += await page.locator(".site-name").count();
        }
        assert.ok(siteNames > 0, "no site has room for its name");
    },
    SMALL,
);

pageTest(
    "a border runs between two provinces",
    async (page) => {
        await open(page, `world?${WORLD}&zoom=13&${BARE}`);
        const length = () =>
            page
                .locator(".border")
                .evaluateAll((all) => all.reduce((sum, path) => sum + path.getTotalLength(), 0));
        assert.equal(await length(), 0);
        await page.getByLabel("Borders").check();
        await eventually(async () => assert.ok((await length()) > 100));
        const point = await page.locator(".border.province").evaluate((path) => {
            const { x, y } = path
                .getPointAtLength(path.getTotalLength() / 2)
                .matrixTransform(path.getScreenCTM());
            return { x, y };
        });
        const [left, top] = await worldPointOf(page, { x: 0, y: 0 });
        const provinces = new Set();
        for (const [east, south] of [
            [-16, 0],
            [16, 0],
            [0, -16],
            [0, 16],
        ]) {
            const [x, y] = [2 * (point.x - left) + east, 2 * (point.y - top) + south].map(Math.round);
            provinces.add((await daemon.json(`/at?${WORLD}&x=${x}&y=${y}`)).province?.id);
        }
        assert.ok(provinces.size > 1);
    },
    SMALL,
);

pageTest(
    "search goes to a name, and the origin is a click away",
    async (page) => {
        const site = await nearest("crypt");
        await open(page, `world?${WORLD}&${BARE}`);
        await type(page.locator("#search"), "qqqq");
        await assertText(page, "#matches", "No name within");
        await type(page.locator("#search"), ` ${site.name.toUpperCase()} `);
        await assertState(page, { x: `${site.x}`, y: `${site.y}` });
        await assertText(page, "#world-readout", site.name);

        const [bay] = await regions("bay");
        await page.locator("#search").fill(bay.name);
        await page.locator("#matches button", { hasText: "Bay, " }).first().click();
        await assertState(page, { x: `${bay.x}`, y: `${bay.y}` });
        await button(page, "Go to the origin").click();
        await assertState(page, { x: "0", y: "0", zoom: "13", preset: "realms" });
    },
    SMALL,
);

pageTest(
    "two clicks draw a route, and one that cannot be walked is explained",
    async (page) => {
        const [site, house] = [await nearest("site"), await nearest("tavern")];
        await open(page, `world?${WORLD}&x=${Math.round(site.x / 2)}&y=${Math.round(site.y / 2)}&zoom=14`);
        await button(page, "Route").click();
        await assertText(page, "#route-words", "starts");
        await page.mouse.click(...(await worldPointOf(page, house)));
        await assertText(page, "#route-words", "ends");
        await page.mouse.click(...(await worldPointOf(page, site)));
        await assertText(page, "#route-words", "steps");
        const { from, to } = stateOf(page);
        const route = await daemon.json(`/route?${WORLD}&from=${from}&to=${to}`);
        await assertText(page, "#route-words", `${route.length.toLocaleString("en")} steps`);
        const [x, y] = route.path[route.length >> 1];
        const onLine = await page
            .locator(".route-casing")
            .evaluate(
                (path, point) =>
                    path.isPointInStroke(
                        new DOMPoint(...point).matrixTransform(path.getScreenCTM().inverse()),
                    ),
                await worldPointOf(page, { x, y }),
            );
        assert.ok(onLine);
        await button(page, "Route").click();
        await page.locator(".route-line").waitFor({ state: "detached" });

        await open(page, `world?${WORLD}&${BARE}&from=${house.x},${house.y}&to=${to}`);
        await assertText(page, "#route-words", "walk");
    },
    { ...SMALL, ...REFUSALS },
);

pageTest(
    "a building is entered, climbed and left",
    async (page) => {
        const { x, y } = await nearest("inn");
        const [inn] = (await daemon.json(`/area?${WORLD}&x=${x}&y=${y}&width=1&height=1`)).buildings;
        const corner = { x: x + inn.width - 1, y: y + inn.height - 1 };
        await open(page, `world?${WORLD}&x=${x}&y=${y}&zoom=18`);
        await page.mouse.click(...(await worldPointOf(page, corner)));
        await page.getByRole("link", { name: "Enter the inn" }).click();
        await assertText(page, "#level-name", "Inn in ");
        await page.locator("#dungeon-styles").getByLabel("Flat").check();
        let floor = await daemon.json(inn.interior);
        assert.ok(floor.next);
        for (let number = 2; floor.next; number++) {
            await assertShowsLevel(page, floor, 0.9);
            await button(page, "Up a floor").click();
            await assertText(page, "#floors", `Floor ${number}`);
            floor = await daemon.json(floor.next);
        }
        await assertShowsLevel(page, floor, 0.9);
        assert.equal(await button(page, "Up a floor").getAttribute("aria-disabled"), "true");
        await page.getByRole("link", { name: "World" }).click();
        await assertState(page, { preset: "realms", x: `${x}`, zoom: "18" });
    },
    SMALL,
);

pageTest(
    "after a reload, World still leads to where the site is",
    async (page) => {
        const query = `${WORLD}&river_scale=2`;
        const site = await nearest("castle", query);
        await open(page, `world?${query}&x=${site.x}&y=${site.y}&zoom=15`);
        await page.getByRole("link", { name: site.name }).click();
        await page.getByRole("link", { name: "Exit" }).click();
        await assertText(page, "#floors", "Floor 2");
        await page.reload();
        await settled(page);
        await page.getByRole("link", { name: "World" }).click();
        await assertState(page, {
            seed: "7",
            preset: "realms",
            river_scale: "2",
            x: `${site.x}`,
            y: `${site.y}`,
            zoom: "15",
        });
        await assertDrawn(page);
    },
    SMALL,
);

pageTest(
    "Find searches the seed that was just typed, less its blanks",
    async (page) => {
        await open(page, `world?seed=7&${BARE}`);
        await page.locator("#nearest-kind").selectOption("site");
        const site = await nearest("site", "seed=dragon");
        // Slow enough that the click comes before the new world is on show.
        await page.route("**/area?*", (route) => setTimeout(() => route.continue().catch(() => {}), 300));
        await page.locator("#seed").fill("  dragon ");
        await button(page, "Find").click();
        await assertState(page, { seed: "dragon", x: `${site.x}`, y: `${site.y}` });
        await assertText(page, "#found", site.name);
    },
    SMALL,
);
