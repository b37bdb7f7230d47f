/** The pages in examples/web, opened from disk as a user would, with node_modules standing in for their CDN. */
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import { eventually } from "./support/browser.js";
import { assertShows, decode, tilesRoundOrigin } from "./support/pixels.js";
import { daemon, pageTest } from "./support/suite.js";

const SEED = "north & south";
const QUERY = new URLSearchParams({ seed: SEED });

function standInForCdn(page, name) {
    return page.context().route("https://cdn.jsdelivr.net/npm/**", (route) => {
        const { pathname } = new URL(route.request().url());
        const [, library, version, file] = pathname.match(/npm\/([^@]+)@([^/]+)\/(.*)/);
        const installed = JSON.parse(readFileSync(`node_modules/${library}/package.json`)).version;
        assert.equal(version, installed, `${name} and package.json differ on ${library}`);
        return route.fulfill({
            path: `node_modules/${library}/${file}`,
            headers: { "Access-Control-Allow-Origin": "*" },
        });
    });
}

async function openExample(page, name) {
    await standInForCdn(page, `${name}.html`);
    const options = new URLSearchParams({ server: `${daemon.url}/`, seed: SEED });
    await page.goto(`${pathToFileURL(`examples/web/${name}.html`)}?${options}`);
}

for (const name of ["openlayers", "maplibre"]) {
    pageTest(`${name} draws the world round the origin`, async (page) => {
        await openExample(page, name);
        await assertShows(page, "#map", await tilesRoundOrigin(daemon, 14, QUERY), 0.99);
    });
}

pageTest("leaflet draws the world, and marks cities where they are", async (page) => {
    await openExample(page, "leaflet");
    await assertShows(page, "#map", await tilesRoundOrigin(daemon, 14, QUERY), 0.85);

    const [, city] = (await daemon.json(`/nearest?kind=city&limit=2&${QUERY}`)).places;
    await page.getByText(city.name, { exact: true }).waitFor({ state: "attached" });
    const mark = await page.locator("path.leaflet-interactive").nth(1).boundingBox();
    const { width, height } = page.viewportSize();
    const miss = Math.hypot(
        mark.x + (mark.width - width) / 2 - city.x,
        mark.y + (mark.height - height) / 2 - city.y,
    );
    assert.ok(miss <= 2, `the mark is ${miss} pixels from ${city.name}`);
});

pageTest(
    "the page of the web map guide draws names, and marks the capitals",
    async (page) => {
        const guide = readFileSync("docs/guide-web-map.md", "utf8").replaceAll("http://127.0.0.1:8080", daemon.url);
        const [html, markers] = ["html", "js"].map((kind) => guide.split(`\`\`\`${kind}\n`)[1].split("```")[0]);
        const folder = mkdtempSync(join(tmpdir(), "mapgen-"));
        const file = join(folder, "map.html");
        writeFileSync(file, html.replace("</script>", `${markers}window.shown = map;</script>`));
        await standInForCdn(page, "the guide");
        await page.goto(pathToFileURL(file).href).finally(() => rmSync(folder, { recursive: true }));

        const box = "x=-2000&y=-2000&width=4000&height=4000";
        const { places } = await daemon.json(`/places?preset=realms&seed=7&${box}&kind=capital`);
        await page.waitForFunction(() => window.shown?.loaded());
        assert.ok(places.length > 0);
        assert.equal(await page.locator(".maplibregl-marker").count(), places.length);
        await page.waitForFunction(() =>
            window.shown.queryRenderedFeatures().some(({ layer }) => layer.type === "symbol"),
        );
    },
    { viewport: { width: 640, height: 480 } },
);

/** A square of a picture, with each pixel doubled. */
function doubled(picture, middle, side) {
    const result = new PNG({ width: side, height: side });
    for (let y = 0; y < side; y++) {
        for (let x = 0; x < side; x++) {
            PNG.bitblt(
                picture,
                result,
                middle.x + ((x - side / 2) >> 1),
                middle.y + ((y - side / 2) >> 1),
                1,
                1,
                x,
                y,
            );
        }
    }
    return result;
}

pageTest(
    "phaser draws the level, and its walls stop the player",
    async (page) => {
        const CELL = 16;
        const query = `algo=tree&monsters=12&${QUERY}`;
        const level = await daemon.json(`/dungeon?${query}`);
        const sprites = decode(await daemon.bytes(`/dungeon.png?style=sprites&${query}`));
        const { x, y } = level.start;
        await openExample(page, "phaser");
        await assertShows(
            page,
            "#map",
            doubled(sprites, { x: (x + 0.5) * CELL, y: (y + 0.5) * CELL }, 256),
            0.98,
        );

        let lastOpen = x;
        while (level.legend[level.tiles[y * level.width + lastOpen - 1]].walkable) lastOpen--;
        await page.keyboard.down("ArrowLeft");
        await eventually(async () => {
            const stop = await page.evaluate(() => {
                const { body } = window.game.scene.scenes[0].player;
                return { blocked: body.blocked.left, left: body.left };
            });
            assert.deepEqual(stop, { blocked: true, left: lastOpen * CELL });
        });
    },
    { viewport: { width: 480, height: 360 } },
);

pageTest(
    "each example says so when the daemon cannot be reached",
    async (page) => {
        await page.context().route(`${daemon.url}/**`, (route) => route.abort());
        for (const name of ["leaflet", "openlayers", "maplibre", "phaser", "phaser-journey"]) {
            await openExample(page, name);
            await page.getByText(`mapgen cannot be reached at ${daemon.url}`).waitFor();
        }
    },
    { expectedErrors: /Failed to (fetch|load)/ },
);

const KEYS = { "0,-1": "ArrowUp", "1,0": "ArrowRight", "0,1": "ArrowDown", "-1,0": "ArrowLeft" };

/** The cells from one to another of a level, both included, that keep off its stairs on the way. */
function pathThrough(level, from, to) {
    const index = ({ x, y }) => y * level.width + x;
    const paths = new Map([[index(from), [[from.x, from.y]]]]);
    for (const [at, path] of paths) {
        if (at === index(to)) return path;
        if (path.length > 1 && [level.start, level.exit].some((stairs) => index(stairs) === at)) continue;
        for (const step of Object.keys(KEYS)) {
            const [x, y] = step.split(",").map((each, axis) => Number(each) + path.at(-1)[axis]);
            const open = x >= 0 && x < level.width && level.legend[level.tiles[index({ x, y })]]?.walkable;
            if (open && !paths.has(index({ x, y }))) paths.set(index({ x, y }), [...path, [x, y]]);
        }
    }
    throw new Error("there is no way through the level");
}

/** Presses the keys for a path, and gives the state of the journey once they have all been followed. */
async function walk(page, path = []) {
    for (const [i, [x, y]] of path.slice(1).entries()) await page.keyboard.press(KEYS[[x - path[i][0], y - path[i][1]]]);
    await page.waitForFunction(() => window.game?.scene.scenes[0]?.turn);
    return page.evaluate(async () => {
        const [scene] = window.game.scene.scenes;
        await scene.turn;
        return { at: scene.at, target: scene.target, name: scene.name, depth: scene.above.length };
    });
}

pageTest(
    "phaser's player walks from a house, along the roads, and down through a site's floors",
    async (page) => {
        const world = `${QUERY}&preset=realms`;
        await openExample(page, "phaser-journey");
        let now = await walk(page);
        const house = await daemon.json(now.target);
        assert.equal(house.algo, "building");
        const [room] = house.rooms;
        const inside = pathThrough(house, house.start, house.doors.find((door) => door.rooms.includes(room.id)));
        now = await walk(page, [...inside, ...inside.slice(0, -1).reverse()]);
        assert.equal(now.depth, 0, "the player is still indoors");

        const [site] = (await daemon.json(`/nearest?kind=site&${world}`)).places;
        const route = await daemon.json(`/route?from=${now.at.x},${now.at.y}&to=${site.x},${site.y}&${world}`);
        now = await walk(page, route.path);
        assert.deepEqual([now.name, now.target], [site.name, site.dungeon]);

        for (let level = await daemon.json(now.target); level.next; level = await daemon.json(now.target)) {
            now = await walk(page, pathThrough(level, now.at, level.exit));
            assert.equal(now.target, level.next);
        }
        assert.ok(site.floors > 1 && now.depth === site.floors, `${now.depth} of ${site.floors} floors`);
        await page.getByText(`${site.name}, floor ${site.floors}`).waitFor();
    },
    { viewport: { width: 320, height: 240 } },
);
