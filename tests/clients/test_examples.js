/** The pages in examples/web, opened from disk as a user would, with node_modules standing in for their CDN. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import { eventually } from "./support/browser.js";
import { assertShows, decode, tilesRoundOrigin } from "./support/pixels.js";
import { daemon, pageTest } from "./support/suite.js";

const SEED = "north & south";
const QUERY = new URLSearchParams({ seed: SEED });

async function openExample(page, name) {
    await page.context().route("https://cdn.jsdelivr.net/npm/**", (route) => {
        const { pathname } = new URL(route.request().url());
        const [, library, version, file] = pathname.match(/npm\/([^@]+)@([^/]+)\/(.*)/);
        const installed = JSON.parse(readFileSync(`node_modules/${library}/package.json`)).version;
        assert.equal(version, installed, `${name}.html and package.json differ on ${library}`);
        return route.fulfill({
            path: `node_modules/${library}/${file}`,
            headers: { "Access-Control-Allow-Origin": "*" },
        });
    });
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
