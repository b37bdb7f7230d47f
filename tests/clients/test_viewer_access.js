/** The viewer in awkward places: behind a prefix, without a mouse, on a phone, with hostile text, when things fail. */
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { eventually, PHONE } from "./support/browser.js";
import { assertShows, tilesRoundOrigin } from "./support/pixels.js";
import { daemon, pageTest } from "./support/suite.js";
import {
    assertShowsLevel,
    assertState,
    assertText,
    BARE,
    button,
    CLIPBOARD,
    copied,
    open,
    pointOf,
    REFUSALS,
    runInShell,
    settled,
    stateOf,
    type,
} from "./support/viewer.js";

const MAP = "#world-map";
const HOSTILE = `<img src=x class=injected>'"; touch a; $(touch b) \`touch c\` {z}%41+&x=1#\\é雪`;

/** Serves the daemon below a prefix, and nothing outside it. */
async function withProxy(prefix, use) {
    const proxy = createServer((request, reply) => {
        if (!request.url.startsWith(`${prefix}/`)) return reply.writeHead(404).end();
        const { method, headers } = request;
        const upstream = forward(
            daemon.url + request.url.slice(prefix.length),
            { method, headers },
            (answer) => {
                answer.pipe(reply.writeHead(answer.statusCode, answer.headers));
            },
        );
        request.pipe(upstream.on("error", () => reply.destroy()));
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    try {
        await use(`http://127.0.0.1:${proxy.address().port}${prefix}`);
    } finally {
        proxy.close();
        proxy.closeAllConnections();
    }
}

async function tabTo(page, locator, key = "Tab") {
    const MOST_PRESSES = 60;
    for (let presses = 0; presses < MOST_PRESSES; presses++) {
        if (await locator.evaluate((element) => element === document.activeElement)) return;
        await page.keyboard.press(key);
    }
    assert.fail(`${key} does not reach ${locator}`);
}

pageTest(
    "everything works under a path prefix",
    (page) =>
        withProxy("/games/maps", async (base) => {
            await open(page, `world?seed=7&${BARE}`, base);
            await assertShows(page, MAP, await tilesRoundOrigin(daemon, 13, "seed=7"), 0.99);
            await page.getByRole("checkbox", { name: "Sites" }).check();
            await page.locator("#nearest-kind").selectOption("site");
            await button(page, "Find").click();
            const [site] = (await daemon.json("/nearest?seed=7&kind=site")).places;
            await assertState(page, { x: `${site.x}` });
            await page.getByRole("link", { name: site.name }).click();
            await page.locator("#dungeon-styles").getByLabel("Flat").check();
            await assertShowsLevel(page, await daemon.json(site.dungeon), 0.85);
            assert.ok((await copied(page, "Copy as curl")).includes(`'${base}/dungeon.png?`));

            await button(page, "Download").click();
            const links = await page.locator("a[href]").evaluateAll((all) => all.map(({ href }) => href));
            assert.deepEqual(
                links.filter((link) => !link.startsWith(`${base}/`)),
                [],
            );
            await page.goto("about:blank");
        }),
    CLIPBOARD,
);

pageTest(
    "a hostile seed stays text, in the page and in the shell",
    async (page) => {
        const query = `seed=${encodeURIComponent(HOSTILE)}`;
        await open(page, `world?seed=7&${BARE}`);
        await type(page.locator("#seed"), HOSTILE);
        await assertShows(page, MAP, await tilesRoundOrigin(daemon, 13, query), 0.99);
        await page.reload();
        await settled(page);
        assert.equal(await page.locator("#seed").inputValue(), HOSTILE);
        assert.ok((await page.title()).includes(HOSTILE));

        await open(page, `dungeon?${query}&site=${encodeURIComponent(HOSTILE)}&style=flat`);
        assert.equal(await page.locator("#level-name").textContent(), HOSTILE);
        assert.deepEqual(
            runInShell(await copied(page, "Copy as curl")),
            await daemon.bytes(`/dungeon.png?${query}`),
        );
        assert.equal(await page.locator(".injected").count(), 0);
    },
    CLIPBOARD,
);

pageTest("hostile names from the server stay text", async (page) => {
    await page.route(/\/(places|nearest)\?/, async (route) => {
        const reply = await (await route.fetch()).json();
        await route.fulfill({
            json: { ...reply, places: reply.places.map((place) => ({ ...place, name: HOSTILE })) },
        });
    });
    await open(page, "world?seed=7&zoom=14");
    await button(page, "Find").click();
    await assertText(page, "#found", HOSTILE);
    await settled(page);
    assert.equal(await page.locator(".city").first().textContent(), HOSTILE);
    assert.equal(await page.locator(".injected").count(), 0);
    await page.unrouteAll({ behavior: "ignoreErrors" });
});

pageTest(
    "a pack's quotes and control characters reach curl intact",
    async (page) => {
        const legend = { "'": { name: "quoted", kind: "ground" }, $: { name: "priced", kind: "ground" } };
        const pack = {
            description: `${HOSTILE}\u007f\u001b\n`,
            legend,
            prefabs: [{ rows: ["######", "#@'$>#", "######"] }],
        };
        await open(page, `dungeon?${new URLSearchParams({ algo: "fixed", prefab: JSON.stringify(pack) })}`);
        await assertText(page, "#dungeon-legend", "Quoted");
        const command = await copied(page, "Copy as curl");
        assert.match(command, /^[ -~]+$/);
        assert.equal(runInShell(command).readUInt32BE(16), 6 * 16, "the picture's width");
    },
    CLIPBOARD,
);

pageTest(
    "the keyboard reaches the controls, the map and a site",
    async (page) => {
        const [site] = (await daemon.json("/nearest?seed=12&kind=site")).places;
        await open(page, "world?seed=7&zoom=14");
        await tabTo(page, page.locator("#seed"));
        await page.keyboard.type("12\n");
        await assertState(page, { seed: "12" });
        await tabTo(page, page.getByLabel("Chunk grid"));
        await page.keyboard.press("Space");
        await assertState(page, { grid: "true" });
        await settled(page);
        await tabTo(page, page.locator("#nearest-kind"));
        for (const key of ["ArrowDown", "Tab", "Enter"]) await page.keyboard.press(key);
        await assertText(page, "#world-readout", `x ${site.x}, y ${site.y}`);

        await tabTo(page, page.locator("#skip"), "Shift+Tab");
        await page.keyboard.press("Enter");
        await page.keyboard.press("+");
        await assertState(page, { zoom: "15" });
        await page.keyboard.press("ArrowRight");
        await eventually(() => assert.ok(Number(stateOf(page).x) > site.x + 30));

        await tabTo(page, page.getByRole("link", { name: site.name }));
        await page.keyboard.press("Enter");
        await assertText(page, "#level-name", site.name);
        assert.equal(await page.evaluate(() => document.activeElement.id), "dungeon-map");
        await tabTo(page, button(page, "Download"));
        await page.keyboard.press("Enter");
        await page.locator("#downloads").waitFor();
        await page.keyboard.press("Escape");
        await page.locator("#downloads").waitFor({ state: "hidden" });
    },
    { reducedMotion: "reduce" },
);

pageTest(
    "on a phone the map has the screen, and the controls unfold",
    async (page) => {
        const { width, height } = PHONE.viewport;
        const spilling = () =>
            page.evaluate(
                (right) =>
                    [...document.querySelectorAll("header *, aside *, .card")]
                        .filter((element) => element.getBoundingClientRect().right > right)
                        .map((element) => element.outerHTML.slice(0, 80)),
                width,
            );

        await open(page, `world?seed=7&${BARE}`);
        const box = await page.locator(MAP).boundingBox();
        assert.ok(box.width === width && box.height > 0.75 * height);
        await assertShows(page, MAP, await tilesRoundOrigin(daemon, 13, "seed=7"), 0.99);
        await button(page, "More controls").tap();
        await page.getByText("Rivers", { exact: true }).tap();
        await page.getByLabel("River scale").waitFor();
        assert.deepEqual(await spilling(), []);
        await button(page, "More controls").tap();

        await page.getByRole("link", { name: "Dungeon" }).tap();
        await assertState(page, { seed: "7", zoom: undefined });
        await open(page, "dungeon?seed=7&style=flat&width=24&height=24");
        const level = await daemon.json("/dungeon?seed=7&width=24&height=24");
        await assertShowsLevel(page, level, 0.9);
        await page.touchscreen.tap(...(await pointOf(page, level, level.exit)));
        await assertText(page, "#dungeon-readout", `Exit\nx ${level.exit.x}, y ${level.exit.y}`);
        assert.deepEqual(await spilling(), []);
    },
    PHONE,
);

pageTest("without a clipboard, the text is offered for copying by hand", async (page) => {
    await page.addInitScript(() => delete Navigator.prototype.clipboard);
    await open(page, "dungeon?seed=7");
    await button(page, "Copy link").click();
    await page.locator("#copy-by-hand").waitFor();
    assert.equal(await page.locator("#copy-text").inputValue(), page.url());
});

pageTest(
    "a refusal is shown in words, and can be undone",
    async (page) => {
        await open(page, `world?seed=7&river_scale=99&zoom=nonsense&x=1e99&${BARE}`);
        await assertText(page, "#problem", "river_scale must be");
        await open(page, `dungeon?algo=${encodeURIComponent("<img class=injected>")}`);
        await assertText(page, "#problem", "<img class=injected>");
        await button(page, "Reset to defaults").click();
        await assertText(page, "#level-facts", "80 × 50");
        await page.locator("#problem").waitFor({ state: "hidden" });
    },
    REFUSALS,
);

pageTest(
    "a lost server and a failed tile are shown in words, and can be retried",
    async (page) => {
        await page.route("**/algorithms", (route) => route.abort());
        await open(page, `world?seed=7&${BARE}`);
        await assertText(page, "#problem", "cannot be reached");

        const busy = {
            status: 503,
            contentType: "application/problem+json",
            body: '{"detail": "the queue is full"}',
        };
        await page.unrouteAll();
        await page.route("**/tiles/**", (route) => route.fulfill(busy));
        await button(page, "Try again").click();
        await assertText(page, "#problem", "the queue is full");

        await page.unrouteAll({ behavior: "wait" });
        await button(page, "Try again").click();
        await assertShows(page, MAP, await tilesRoundOrigin(daemon, 13, "seed=7"), 0.99);
    },
    REFUSALS,
);
