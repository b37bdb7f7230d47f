/** Driving the viewer. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { eventually } from "./browser.js";
import { alike, colorAt, decode, rgbOf } from "./pixels.js";
import { daemon } from "./suite.js";

export const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
export const REFUSALS = { expectedErrors: /Failed to load resource/ };
/** Labels would hide pixels. */
export const BARE = "cities=false&sites=false&landmarks=false&regions=false&scatter=false";
/** A small window is quicker to draw. */
export const SMALL = { viewport: { width: 900, height: 560 }, reducedMotion: "reduce" };

export const settled = (page) => page.locator("main[aria-busy=false]").waitFor();
export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** Loads the viewer anew. A detour by about:blank would log an error whenever the icon is fetched late. */
export async function open(page, fragment, base = daemon.url) {
    const url = `${base}/#${fragment}`;
    if (page.url().split("#")[0] === `${base}/`) {
        const reloadAt = (address) => {
            history.replaceState(null, "", address);
            location.reload();
        };
        await Promise.all([page.waitForEvent("load"), page.evaluate(reloadAt, url)]);
    } else {
        await page.goto(url);
    }
    await settled(page);
}

export const stateOf = (page) =>
    Object.fromEntries(new URLSearchParams(new URL(page.url()).hash.split("?")[1]));

/** Waits until the address has these values; undefined stands for none. */
export function assertState(page, expected) {
    return eventually(() => {
        const state = stateOf(page);
        assert.deepEqual(
            Object.fromEntries(Object.keys(expected).map((name) => [name, state[name]])),
            expected,
        );
    });
}

/** Waits until an element shows the text, in any letter case. */
export function assertText(page, selector, expected) {
    return eventually(async () => {
        const text = await page.locator(selector).innerText();
        assert.ok(text.toLowerCase().includes(expected.toLowerCase()), `"${text}" lacks "${expected}"`);
    });
}

export async function type(input, text) {
    await input.fill(text);
    await input.press("Enter");
}

export async function centreOf(page) {
    const box = await page.locator("#world-map").boundingBox();
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

export async function dragFromCentre(page, right, down) {
    const { x, y } = await centreOf(page);
    await page.mouse.move(x, y);
    await page.mouse.down();
    // Leaflet 1.7 measures a drag from its first move and 1.9 from the press, so keep the two close.
    await page.mouse.move(x + 5, y);
    await page.mouse.move(x + 5 + right, y + down, { steps: 4 });
    await page.mouse.up();
}

/** Where the middle of a cell of the world is on the page. */
export async function worldPointOf(page, cell) {
    const [centre, { x, y, zoom }] = [await centreOf(page), stateOf(page)];
    return [centre.x + (cell.x - x) * 2 ** (zoom - 14), centre.y + (cell.y - y) * 2 ** (zoom - 14)];
}

/** Fails if any two of the elements overlap, and gives their texts. */
export async function assertApart(page, selector) {
    const boxes = await page
        .locator(selector)
        .evaluateAll((all) =>
            all.map((each) => ({ text: each.textContent, ...each.getBoundingClientRect().toJSON() })),
        );
    for (const [index, a] of boxes.entries()) {
        for (const b of boxes.slice(0, index)) {
            const apart = a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top;
            assert.ok(apart, `"${a.text}" overlaps "${b.text}"`);
        }
    }
    return boxes.map(({ text }) => text);
}

export async function paste(page, text, use) {
    await page.locator("#prefab-section").evaluate((section) => (section.open = true));
    await page.locator("#prefab").fill(text);
    await page.locator("#prefab-use").selectOption(use);
    await button(page, "Build").click();
    await assertState(page, { prefab: text });
}

/** Waits until the page has drawn what its address says, and fails if it could not. */
export async function assertDrawn(page) {
    await page.evaluate(() => new Promise(requestAnimationFrame));
    await settled(page);
    assert.equal(
        await page.locator("#problem:visible").count(),
        0,
        await page.locator("#problem-text").textContent(),
    );
}

/** Where the middle of a cell of the level is on the page. */
export async function pointOf(page, level, { x, y }) {
    const box = await page.locator("#dungeon-map .leaflet-image-layer").boundingBox();
    return [box.x + ((x + 0.5) * box.width) / level.width, box.y + ((y + 0.5) * box.height) / level.height];
}

/** Waits until the page shows a level's cells in their flat colours, but for the few under pins and cards. */
export function assertShowsLevel(page, level, least = 0.96) {
    return eventually(async () => {
        // A screenshot costs far more than waiting, so none is taken of a level that is still on its way.
        await page.evaluate(() => new Promise(requestAnimationFrame));
        await settled(page);
        const [left, top] = await pointOf(page, level, { x: 0, y: 0 });
        const [next] = await pointOf(page, level, { x: 1, y: 0 });
        const screen = decode(await page.screenshot());
        const right = level.tiles.filter((id, index) => {
            const [x, y] = [index % level.width, Math.floor(index / level.width)];
            return alike(
                colorAt(screen, left + x * (next - left), top + y * (next - left)),
                rgbOf(level.legend[id].color),
            );
        });
        assert.ok(
            right.length >= least * level.tiles.length,
            `${right.length} of ${level.tiles.length} cells match`,
        );
    });
}

export async function copied(page, name) {
    await page.evaluate(() => navigator.clipboard.writeText(""));
    await button(page, name).click();
    return eventually(async () => {
        const text = await page.evaluate(() => navigator.clipboard.readText());
        assert.notEqual(text, "");
        return text;
    });
}

/** Runs a command in an empty folder, and gives the one file that it leaves. */
export function runInShell(command) {
    const cwd = mkdtempSync(join(tmpdir(), "mapgen-"));
    try {
        execFileSync("sh", ["-c", command], { cwd, stdio: "pipe", env: { PATH: process.env.PATH } });
        const files = readdirSync(cwd);
        assert.equal(files.length, 1, `the command left ${files}`);
        return readFileSync(join(cwd, files[0]));
    } finally {
        rmSync(cwd, { recursive: true });
    }
}

/** From the open dialog. */
export async function download(page, format, name) {
    const [saved] = await Promise.all([
        page.waitForEvent("download"),
        page.getByText(`(.${format})`).click(),
    ]);
    assert.ok(saved.suggestedFilename().endsWith(`.${format}`));
    if (name) assert.equal(saved.suggestedFilename(), `${name}.${format}`);
    return readFileSync(await saved.path());
}
