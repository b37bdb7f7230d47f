/** Headless Chromium, cut off from everything but loopback. The benchmarks use it too. */
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** Long enough for a busy machine. Nothing waits this long unless it fails. */
export const PATIENCE = Number(process.env.TEST_PATIENCE_SECONDS ?? 90) * 1000;

function findChromium() {
    const folders = (process.env.PATH ?? "").split(delimiter);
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
