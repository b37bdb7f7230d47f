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
export const BARE = "cities=false&sites=false";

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

/** Where the middle of a cell of the level is on the page. */
export async function pointOf(page, level, { x, y }) {
    const box = await page.locator("#dungeon-map .leaflet-image-layer").boundingBox();
    return [box.x + ((x + 0.5) * box.width) / level.width, box.y + ((y + 0.5) * box.height) / level.height];
}

/** Waits until the page shows a level's cells in their flat colours, but for the few under pins and cards. */
export function assertShowsLevel(page, level, least = 0.96) {
    return eventually(async () => {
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
export async function download(page, format) {
    const [saved] = await Promise.all([
        page.waitForEvent("download"),
        page.getByText(`(.${format})`).click(),
    ]);
    assert.ok(saved.suggestedFilename().endsWith(`.${format}`));
    return readFileSync(await saved.path());
}
