/** Headless Chromium, cut off from everything but loopback. */
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** Long enough for a busy machine. Nothing waits this long unless it fails. */
const PATIENCE = Number(process.env.TEST_PATIENCE_SECONDS ?? 90) * 1000;
const DESKTOP = { viewport: { width: 1200, height: 760 } };
export const PHONE = { viewport: { width: 360, height: 720 }, isMobile: true, hasTouch: true };

function findChromium() {
    const folders = process.env.PATH.split(delimiter);
    const onPath = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
        folders.map((folder) => join(folder, name)),
    );
    const found = process.env.CHROMIUM ?? onPath.find(existsSync);
    if (!found) throw new Error("Chromium is not on PATH. Install it, or set CHROMIUM.");
    return found;
}

export function launchBrowser() {
    return chromium.launch({
        executablePath: findChromium(),
        timeout: PATIENCE,
        args: ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
}

/** A page in a context of its own. Its `errors` gather whatever is thrown, or logged as an error. */
export async function newPage(browser, options) {
    const context = await browser.newContext({ ...DESKTOP, ...options });
    context.setDefaultTimeout(PATIENCE);
    const page = await context.newPage();
    page.errors = [];
    page.on("pageerror", (error) => page.errors.push(error.stack));
    page.on("console", (message) => {
        if (message.type() === "error") page.errors.push(`${message.text()} (${message.location().url})`);
    });
    return page;
}

/** Runs `check` until it stops throwing, and gives its result. */
export async function eventually(check) {
    const POLL = 100;
    const deadline = Date.now() + PATIENCE;
    for (;;) {
        try {
            return await check();
        } catch (error) {
            if (Date.now() > deadline) throw error;
            await new Promise((resolve) => setTimeout(resolve, POLL));
        }
    }
}
