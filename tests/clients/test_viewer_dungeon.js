/** The viewer's dungeon tab. */
import assert from "node:assert/strict";
import { eventually } from "./support/browser.js";
import { alike, colorAt, decode, rgbOf } from "./support/pixels.js";
import { daemon, pageTest } from "./support/suite.js";
import {
    assertShowsLevel,
    assertState,
    assertText,
    button,
    CLIPBOARD,
    copied,
    download,
    open,
    paste,
    pointOf,
    REFUSALS,
    runInShell,
    settled,
    stateOf,
    type,
} from "./support/viewer.js";

const catalog = await daemon.json("/algorithms");
const ROWS = ["#########", "#@..#..>#", "#.#...#.#", "#...#...#", "#########"];

const level = (query) => daemon.json(`/dungeon?${query}`);

async function post(format, body) {
    const response = await fetch(`${daemon.url}/dungeon.${format}`, {
        method: "POST",
        body: JSON.stringify(body),
    });
    assert.equal(response.status, 200);
    return Buffer.from(await response.arrayBuffer());
}

pageTest("every algorithm has its parameters, and draws its level", async (page) => {
    await open(page, "dungeon?seed=7&style=flat&min_room=5&keys=false&edges=false");
    for (const { name, params } of [...catalog.algorithms].reverse()) {
        await page.locator("#algo").selectOption(name);
        await assertShowsLevel(page, await level(`seed=7&algo=${name}`), 0.85);
        const labels = await page
            .locator("#dungeon-settings label")
            .evaluateAll((all) => all.map(({ title }) => title));
        assert.deepEqual(labels.sort(), params.map((param) => param.name).sort());
    }
});

pageTest("parameters, floors and reroll change the level", async (page) => {
    await open(page, "dungeon?seed=7&style=flat");
    await type(page.getByLabel("Width", { exact: true }), "41");
    await assertShowsLevel(page, await level("seed=7&width=41"));
    assert.ok(
        await page.getByLabel("Width", { exact: true }).evaluate((input) => input === document.activeElement),
    );

    await button(page, "Down a floor").click();
    await assertShowsLevel(page, await level("seed=7&width=41&floor=2"));
    await assertText(page, "#floors", "Floor 2");
    await button(page, "Up a floor").click();
    await assertState(page, { floor: undefined });

    await page.locator("#algo").selectOption("cave");
    await button(page, "Reroll").click();
    await eventually(() => assert.notEqual(stateOf(page).seed, "7"));
    await assertShowsLevel(page, await level(`algo=cave&width=41&seed=${stateOf(page).seed}`));
});

pageTest("entities are drawn, counted and named", async (page) => {
    const query = "seed=7&width=40&height=30&monsters=5&locks=1";
    const expected = await level(query);
    const key = expected.entities.find(({ type }) => type === "key");
    await open(page, `dungeon?${query}&style=flat&outlines=true&keys=false`);
    await assertText(page, "#dungeon-legend", "Monster × 5");
    const point = await pointOf(page, expected, key);
    await eventually(async () =>
        assert.ok(alike(colorAt(decode(await page.screenshot()), ...point), rgbOf("#ffe94d"))),
    );
    await page.mouse.move(...point);
    await assertText(page, "#dungeon-readout", `x ${key.x}, y ${key.y}\nKey 1`);
});

pageTest("the usual style is the daemon's sprites", async (page) => {
    const query = "seed=7&width=24&height=16&monsters=3";
    const [expected, sprites] = [
        await level(query),
        decode(await daemon.bytes(`/dungeon.png?${query}&style=sprites`)),
    ];
    await open(page, `dungeon?${query}`);
    const box = await page.locator("#dungeon-map .leaflet-image-layer").boundingBox();
    const scale = box.width / sprites.width;
    const screen = decode(await page.screenshot());
    const right = expected.tiles.filter((_, index) => {
        const [x, y] = [index % expected.width, Math.floor(index / expected.width)].map(
            (cell) => cell * 16 + 8.5,
        );
        return alike(colorAt(screen, box.x + x * scale, box.y + y * scale), colorAt(sprites, x, y));
    });
    assert.ok(right.length > 0.95 * expected.tiles.length, `${right.length} cells match`);
});

pageTest("the largest level is shown whole", async (page) => {
    await open(page, "dungeon?seed=7&algo=cave&width=2048&height=2048");
    await assertText(page, "#level-facts", "2048 × 2048");
    const box = await page.locator("#dungeon-map .leaflet-image-layer").boundingBox();
    assert.ok(box.y >= 0 && box.height > 400 && box.y + box.height <= page.viewportSize().height);
});

pageTest(
    "a pasted prefab is built, linked, copied and saved",
    async (page) => {
        const body = { algo: "fixed", seed: 7, pack: { prefabs: [{ name: "your prefab", rows: ROWS }] } };
        await open(page, "dungeon?seed=7&style=flat&monsters=30");
        await paste(page, `\ufeff${ROWS.join("\n")}\n\n`, "fixed");
        await assertShowsLevel(page, JSON.parse(await post("json", body)), 0.95);

        await open(page, (await copied(page, "Copy link")).split("#")[1]);
        await assertShowsLevel(page, JSON.parse(await post("json", body)), 0.95);
        assert.deepEqual(runInShell(await copied(page, "Copy as curl")), await post("png", body));
        await button(page, "Download").click();
        for (const { name } of catalog.formats)
            assert.deepEqual(await download(page, name), await post(name, body));
    },
    CLIPBOARD,
);

pageTest("the example in the box suits the uses on offer", async (page) => {
    await open(page, "dungeon?seed=7");
    const example = await page.locator("#prefab").inputValue();
    for (const use of await page
        .locator("#prefab-use option")
        .evaluateAll((all) => all.map(({ value }) => value))) {
        await open(page, "dungeon?seed=7");
        await paste(page, example, use);
        await assertState(page, use === "vaults" ? { vaults: "3" } : { algo: use });
        await assertText(page, "#prefab-badge", "pasted");
        await settled(page);
        assert.equal(
            await page.locator("#problem:visible").count(),
            0,
            await page.locator("#problem-text").textContent(),
        );
    }
});

pageTest(
    "a faulty prefab or pack is explained, and stays in the box",
    async (page) => {
        await open(page, "dungeon?seed=7");
        await paste(page, "#####\n#.?.#\n#####", "fixed");
        await eventually(async () =>
            assert.match(await page.locator("#problem-text").innerText(), /2.*3.*\?/),
        );
        assert.equal(await page.locator("#prefab").inputValue(), "#####\n#.?.#\n#####");
        await paste(page, '{"prefabs": [', "fixed");
        await assertText(page, "#problem", "not valid JSON");
    },
    REFUSALS,
);

pageTest(
    "a download that the server refuses is explained",
    async (page) => {
        await open(page, "dungeon?seed=7&style=flat&width=600&height=600");
        await button(page, "Download").click();
        await page.getByText("(.dd2vtt)").click();
        await assertText(page, "#downloads-problem", "dd2vtt");
    },
    REFUSALS,
);
