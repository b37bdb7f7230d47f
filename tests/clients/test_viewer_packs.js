/** A designer's own pack in the viewer, under `serve --watch`. */
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { PNG } from "pngjs";
import { eventually } from "./support/browser.js";
import { startDaemon } from "./support/daemon.js";
import { alike, colorAt, middleOf, rgbOf } from "./support/pixels.js";
import { pageTest } from "./support/suite.js";
import { assertState, assertText, BARE, button, open, REFUSALS, SMALL } from "./support/viewer.js";

const MARKUP = "<img src=x class=injected>";
const folder = mkdtempSync(join(tmpdir(), "mapgen-"));

function save(pack, file, content) {
    mkdirSync(join(folder, pack), { recursive: true });
    writeFileSync(join(folder, pack, file), content);
}

function saveMoors(color) {
    const world = {
        terrains: [{ name: "moor", on: "field", color, glyph: "m" }],
        scatter: [{ type: "peat", on: "moor", density: 5 }],
        sites: [{ kind: "cairn", weight: 100, nouns: [MARKUP], dungeon: { algo: "cave" } }],
        landmarks: [{ kind: "henge", name: MARKUP, rows: ["O.O"], unique: true, distance: [100, 600] }],
    };
    const legend = { O: { name: "menhir", kind: "building", color: "#8d8f98" } };
    save("moors", "pack.json", JSON.stringify({ legend, world }, null, 1));
}

function saveSheet(color) {
    const sheet = new PNG({ width: 16, height: 16 });
    sheet.data.fill(Buffer.from([...rgbOf(color), 255]));
    save("art", "tiles.png", PNG.sync.write(sheet));
}

saveMoors("#9a7fa8");
saveSheet("#ff00ff");
save(
    "art",
    "pack.json",
    JSON.stringify({ tileset: { image: "tiles.png", tile_size: 16, tiles: { field: 0 } } }),
);
const daemon = await startDaemon("--packs", folder, "--watch");
after(async () => {
    await daemon.stop();
    rmSync(folder, { recursive: true });
});

const nearest = async (pack, kind) =>
    (await daemon.json(`/nearest?seed=7&pack=${pack}&kind=${kind}`)).places[0];

function assertMiddle(page, color) {
    return eventually(async () => {
        const seen = colorAt(await middleOf(page, "#world-map", { width: 2, height: 2 }), 1, 1);
        assert.ok(alike(seen, rgbOf(color)), `${seen} is not ${color}`);
    });
}

pageTest(
    "a pack's terrains, sites, landmarks and scatter show, and its names stay text",
    async (page) => {
        await open(page, "world?seed=7&zoom=16&style=relief", daemon.url);
        await page.locator("#world-pack").selectOption("moors");
        const swatch = page.locator("#world-legend li", { hasText: /^Moor$/ }).locator(".swatch");
        const { legend } = await daemon.json("/area?pack=moors&width=1&height=1");
        const { relief_colors } = (await daemon.json("/algorithms?pack=moors")).world;
        assert.equal(
            await swatch.evaluate(({ style }) => style.backgroundColor),
            `rgb(${rgbOf(relief_colors[14][legend.find(({ name }) => name === "moor").id]).join(", ")})`,
        );
        for (const [kind, label, text] of [
            ["cairn", ".site-name", MARKUP],
            ["henge", ".landmark", MARKUP],
            ["peat", ".scatter", "Peat"],
        ]) {
            await page.locator("#nearest-kind").selectOption(kind);
            await button(page, "Find").click();
            await page.locator(label, { hasText: text }).first().waitFor();
        }
        assert.equal(await page.locator(".injected").count(), 0);
    },
    SMALL,
);

pageTest(
    "saving a pack redraws the map, or shows the mistake with its file and line",
    async (page) => {
        const { x, y } = await nearest("moors", "moor");
        await open(page, `world?seed=7&pack=moors&x=${x}&y=${y}&zoom=18&style=flat&${BARE}`, daemon.url);
        await assertMiddle(page, "#9a7fa8");
        save("moors", "pack.json", `{\n"world": {\n${MARKUP}`);
        await assertText(page, "#mistake-place", "pack.json, line 3");
        await assertText(page, "#mistake-text", "moors");
        await assertMiddle(page, "#9a7fa8");
        saveMoors("#204060");
        await assertMiddle(page, "#204060");
        await page.locator("#mistake").waitFor({ state: "hidden" });

        save("later", "pack.json", '{"world": {"scatter": []}}');
        await page.locator("#world-pack option[value=later]").waitFor({ state: "attached" });
        await assertState(page, { pack: "moors", x: `${x}` });
    },
    { ...SMALL, ...REFUSALS },
);

pageTest(
    "new art is shown, though the world's version stays",
    async (page) => {
        const { x, y } = await nearest("art", "field");
        await open(page, `world?seed=7&pack=art&x=${x}&y=${y}&zoom=18&${BARE}`, daemon.url);
        await assertMiddle(page, "#ff00ff");
        saveSheet("#00ffff");
        await assertMiddle(page, "#00ffff");
    },
    SMALL,
);
