/** The world map keeps its place: through zooms, at the edge of the tiles, and under a finger. */
import assert from "node:assert/strict";
import { eventually, PHONE } from "./support/browser.js";
import { daemon, pageTest } from "./support/suite.js";
import {
    assertState,
    assertText,
    BARE,
    button,
    centreOf,
    dragFromCentre,
    open,
    SMALL,
    stateOf,
} from "./support/viewer.js";

const REACH = 2 ** 21;

/** Tiles are dear, and these tests look at none. */
const withoutTiles = (page) => page.route("**/tiles/**/*.png?*", () => {});

/** Repeats a step until the zoom is reached. Leaflet ignores one that comes while it is still zooming. */
async function zoomTo(page, zoom, step) {
    const deadline = Date.now() + 120_000;
    while (Number(stateOf(page).zoom) !== zoom) {
        assert.ok(Date.now() < deadline, `stuck at zoom ${stateOf(page).zoom}`);
        const before = stateOf(page).zoom;
        await step(Math.sign(zoom - before));
        await eventually(() => assert.notEqual(stateOf(page).zoom, before));
    }
}

for (const reducedMotion of ["reduce", "no-preference"]) {
    pageTest(
        `zooming out to 0 and back returns to the same cell (motion: ${reducedMotion})`,
        async (page) => {
            await withoutTiles(page);
            await open(page, `world?seed=dragon&zoom=13&${BARE}`);
            await page.mouse.move(...Object.values(await centreOf(page)));
            await dragFromCentre(page, 37, 21);
            await eventually(() => assert.notEqual(stateOf(page).x, "0"));
            const { x, y } = stateOf(page);
            await zoomTo(page, 0, () => page.getByRole("button", { name: "Zoom out" }).click());
            await page.locator("#world-map").focus();
            await zoomTo(page, 13, () => page.keyboard.press("+"));
            await assertState(page, { x, y });
        },
        { ...SMALL, reducedMotion },
    );
}

pageTest(
    "the wheel keeps the cell under the pointer, out to zoom 0 and back",
    async (page) => {
        await withoutTiles(page);
        await open(page, `world?seed=dragon&zoom=14&${BARE}`);
        const centre = await centreOf(page);
        await page.mouse.move(centre.x + 200, centre.y - 150);
        const cell = await eventually(async () => {
            const [words] = (await page.locator("#world-readout").innerText()).match(/x 20[01], y -1(49|50)/);
            return words;
        });
        const turn = (way) => page.mouse.wheel(0, -60 * way);
        await zoomTo(page, 0, turn);
        await page.mouse.move(centre.x + 201, centre.y - 150);
        await page.mouse.move(centre.x + 200, centre.y - 150);
        await zoomTo(page, 14, turn);
        await assertText(page, "#world-readout", cell);
        assert.ok(Math.hypot(stateOf(page).x, stateOf(page).y) < 2);
    },
    SMALL,
);

pageTest(
    "the map stops at the edge of the tiles, and names nothing beyond it",
    async (page) => {
        for (const zoom of [1, 13]) {
            await open(page, `world?seed=dragon&zoom=${zoom}&x=${REACH}&y=${-REACH}&borders=true`);
            await dragFromCentre(page, -120, 90);
            await page.keyboard.press("ArrowRight");
            await assertState(page, { x: `${REACH - 1}`, y: `${-REACH}` });
            const centre = await centreOf(page);
            await eventually(async () => {
                const points = await page
                    .locator(".pin")
                    .evaluateAll((all) => all.map((pin) => pin.getBoundingClientRect().toJSON()));
                assert.deepEqual(
                    points.filter(({ x, y }) => x > centre.x + 2 || y < centre.y - 2),
                    [],
                );
            });
            assert.equal(await page.locator("#problem:visible").count(), 0);
        }
    },
    SMALL,
);

pageTest(
    "on a phone, the readout stays on the cell found",
    async (page) => {
        const [{ x, y }] = (await daemon.json("/nearest?seed=7&preset=realms&kind=desert")).places;
        const assertFound = async () => {
            await page.waitForLoadState("networkidle");
            await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 400)));
            await assertText(page, "#world-readout", `Desert\nx ${x}, y ${y}`);
            await assertState(page, { x: `${x}`, y: `${y}` });
        };
        await open(page, `world?seed=7&preset=realms&${BARE}`);
        await button(page, "More controls").tap();
        await page.locator("#nearest-kind").selectOption("desert");
        await button(page, "Find").tap();
        await assertFound();
        await button(page, "More controls").tap();
        await assertFound();
        const centre = await centreOf(page);
        await page.touchscreen.tap(centre.x + 14, centre.y - 14);
        await assertFound();
        await page.getByRole("button", { name: "Zoom in" }).tap();
        await assertState(page, { zoom: "15" });
        await assertFound();
        await page.touchscreen.tap(centre.x + 80, centre.y);
        await assertText(page, "#world-readout", `x ${x + 40}, `);
    },
    { ...PHONE, reducedMotion: "reduce" },
);
