// node viewer.js SECONDS SCENE DELAY URL PID times what a person waits for in the viewer, and reports as
// bench_probe does. DELAY is the milliseconds that each request spends on the network; PID is the daemon's.
/* global document, Element, MutationObserver -- for the functions that run in the page */
import { readFileSync } from "node:fs";
import { launchBrowser } from "../tests/clients/support/chromium.js";

/** @import {Page} from "playwright-core" */
/** @typedef {(page: Page) => Promise<unknown>} Step */

const SCREEN = { width: 1920, height: 1080 };
const PAN = { from: 1800, to: 500, y: 500 };
/** The page has finished once it has gone so long without a request in flight. */
const QUIET_MILLISECONDS = 300;
const CLOCK_TICKS = 100;

const [seconds, sceneName, delay, url, daemon] = process.argv.slice(2);

const newSeed = () => Math.floor(Math.random() * 2 ** 32);
const open = (/** @type {string} */ view) => (/** @type {Page} */ page) =>
    page.goto(`${url}/#${view}&seed=${newSeed()}`, { waitUntil: "commit" });
const openWorld = open("world?preset=realms");
const reroll = (/** @type {Page} */ page) => page.locator("#reroll").dispatchEvent("click");

/** @param {Page} page */
async function pan(page) {
    await page.mouse.move(PAN.from, PAN.y);
    await page.mouse.down();
    await page.mouse.move(PAN.from - 10, PAN.y);
    await page.mouse.move(PAN.to, PAN.y);
    await page.mouse.up();
}

/** @type {Record<string, {prepare?: Step, act: Step}>} */
const SCENES = {
    open: { act: openWorld },
    reroll: { prepare: openWorld, act: reroll },
    pan: { prepare: openWorld, act: pan },
    level: { prepare: open("dungeon?monsters=12"), act: reroll },
};

/** Runs in the page. Notes when a map last changed, as it does for each tile and label. */
function watchPage() {
    const note = () => (document.documentElement.dataset.changed = String(Date.now()));
    const onMap = (/** @type {MutationRecord} */ { target }) =>
        target instanceof Element && target.closest(".map");
    const changes = { subtree: true, childList: true, attributeFilter: ["class"] };
    new MutationObserver((records) => records.some(onMap) && note()).observe(document, changes);
}

/** @param {Page} page */
async function watchNetwork(page) {
    const traffic = { open: new Set(), bytes: 0, last: 0 };
    const session = await page.context().newCDPSession(page);
    const ended = (/** @type {{requestId: string, encodedDataLength?: number}} */ event) => {
        if (traffic.open.delete(event.requestId)) traffic.bytes += event.encodedDataLength ?? 0;
        traffic.last = Date.now();
    };
    session.on("Network.requestWillBeSent", ({ requestId, request }) => {
        if (request.url.startsWith(url)) traffic.open.add(requestId);
    });
    session.on("Network.loadingFinished", ended).on("Network.loadingFailed", ended);
    await session.send("Network.enable");
    const conditions = { offline: false, downloadThroughput: -1, uploadThroughput: -1 };
    await session.send("Network.emulateNetworkConditions", { ...conditions, latency: Number(delay) });
    return traffic;
}

/**
 * @param {Page} page
 * @param {{open: Set<string>, last: number}} traffic
 * @returns {Promise<number>} When the map last changed.
 */
async function finished(page, traffic) {
    for (;;) {
        await page.waitForTimeout(QUIET_MILLISECONDS);
        const { changed, busy, problem } = await page.evaluate(() => ({
            changed: Number(document.documentElement.dataset.changed),
            busy: !document.querySelector("main[aria-busy=false]"),
            problem: document.querySelector("#problem:not([hidden]) p")?.textContent,
        }));
        if (problem) throw new Error(problem);
        const quiet = Date.now() - Math.max(changed, traffic.last) >= QUIET_MILLISECONDS;
        if (!busy && traffic.open.size === 0 && quiet) return changed;
    }
}

const browser = await launchBrowser();
const processes = await browser.newBrowserCDPSession();

/** Of the daemon and of all the browser's processes. */
async function cpuSeconds() {
    const { processInfo } = await processes.send("SystemInfo.getProcessInfo");
    const [user, system] = readFileSync(`/proc/${daemon}/stat`, "ascii").split(" ").slice(13).map(Number);
    return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, (user + system) / CLOCK_TICKS);
}

/** @returns {Promise<number[]>} Seconds, CPU seconds and bytes. */
async function round() {
    const page = await browser.newPage({ viewport: SCREEN, reducedMotion: "reduce" });
    await page.addInitScript(watchPage);
    const traffic = await watchNetwork(page);
    const { prepare, act } = SCENES[sceneName];
    await prepare?.(page).then(() => finished(page, traffic));
    traffic.bytes = 0;
    const [cpu, start] = [await cpuSeconds(), Date.now()];
    await act(page);
    const end = await finished(page, traffic);
    const costs = [(end - start) / 1000, (await cpuSeconds()) - cpu, traffic.bytes];
    await page.close();
    return costs;
}

const rounds = [];
const end = Date.now() + Number(seconds) * 1000;
do rounds.push(await round());
while (Date.now() < end);
await browser.close();
console.log(JSON.stringify({ rounds, memory: 0 }));
