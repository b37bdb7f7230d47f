/** One daemon and one browser for a file of tests, and a fresh page for each test. */
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { newPage } from "./browser.js";
import { launchBrowser } from "./chromium.js";
import { startDaemon } from "./daemon.js";

export const daemon = await startDaemon();
const browser = await launchBrowser();
after(() => Promise.all([browser.close(), daemon.stop()]));

/**
 * The test also fails if the page throws or logs an error, but for those that match `expectedErrors`: Chromium
 * logs every refusal by the server. The other options are Playwright's, for the context.
 */
export function pageTest(name, body, { expectedErrors, ...options } = {}) {
    test(name, async () => {
        const page = await newPage(browser, options);
        try {
            await body(page);
        } finally {
            await page.context().close();
            assert.deepEqual(
                page.errors.filter((error) => !expectedErrors?.test(error)),
                [],
            );
        }
    });
}
