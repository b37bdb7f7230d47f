/** What `mapgen export` writes, read by npm's PMTiles reader and shown by a browser. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { PMTiles, TileType } from "pmtiles";
import { eventually } from "./support/browser.js";
import { assertShows, tilesRoundOrigin } from "./support/pixels.js";
import { daemon, pageTest } from "./support/suite.js";

const folder = mkdtempSync(join(tmpdir(), "mapgen-exports-"));
after(() => rmSync(folder, { recursive: true }));

function exportTo(name, options) {
    const path = join(folder, name);
    execFileSync(process.env.TEST_PROGRAM ?? "build/mapgen", ["export", "-o", path, ...options.split(" ")], { stdio: "pipe" });
    return path;
}

function openArchive(path) {
    const { buffer } = new Uint8Array(readFileSync(path));
    return new PMTiles({
        getKey: () => path,
        getBytes: async (offset, length) => ({ data: buffer.slice(offset, offset + length) }),
    });
}

async function assertHolds(archive, [z, x, y], suffix) {
    const tile = await archive.getZxy(z, x, y);
    assert.ok(tile, `${z}/${x}/${y} is missing`);
    assert.ok(Buffer.from(tile.data).equals(await daemon.bytes(`/tiles/${z}/${x}/${y}${suffix}`)), `${z}/${x}/${y}`);
}

for (const [query, suffix, type] of [
    ["seed=7", ".png?seed=7", TileType.Png],
    ["seed=7&style=terrarium", ".png?seed=7&style=terrarium", TileType.Png],
    ["seed=7&format=mvt", ".mvt?seed=7", TileType.Mvt],
]) {
    test(`an archive of ${query} holds the service's tiles`, async () => {
        const archive = openArchive(exportTo(`${query}.pmtiles`, `--zoom 0-2 --query ${query}`));
        const header = await archive.getHeader();
        assert.deepEqual([header.tileType, header.minZoom, header.maxZoom, header.numAddressedTiles], [type, 0, 2, 21]);
        assert.deepEqual([header.minLon, header.maxLon, header.centerLon, header.centerZoom], [-180, 180, 0, 2]);
        for (let z = 0; z <= 2; z++) {
            for (let i = 0; i < 4 ** z; i++) await assertHolds(archive, [z, i % 2 ** z, i >> z], suffix);
        }
        const metadata = await archive.getMetadata();
        assert.equal(metadata.vector_layers?.some((layer) => layer.id === "roads"), type === TileType.Mvt || undefined);
        assert.equal(metadata.encoding, query.includes("terrarium") ? "terrarium" : undefined);
    });
}

test("a large archive has leaf directories and shares repeated tiles, and can be extended", async () => {
    const [query, first, side] = ["seed=7&style=flat", 2 ** 17, 84];
    exportTo("large.pmtiles", `--zoom 18 --area 0,0,${16 * side},${16 * side} --query ${query}`);
    const archive = openArchive(exportTo("large.pmtiles", `--zoom 3 --area 0,0,1,1 --query ${query}`));
    const header = await archive.getHeader();
    assert.equal(header.numAddressedTiles, side * side + 1);
    assert.ok(header.leafDirectoryLength > 0 && header.numTileContents < header.numTileEntries);
    await assertHolds(archive, [3, 4, 4], `.png?${query}`);
    for (let i = 0; i < side * side; i += 29) {
        await assertHolds(archive, [18, first + (i % side), first + Math.floor(i / side)], `.png?${query}`);
    }
    assert.equal(await archive.getZxy(18, first + side, first), undefined);
});

const MISSING_TILES = /Failed to load resource|Not Found \(404\)/;

pageTest("a folder of pictures is a site that opens from the disk", async (page) => {
    const site = exportTo("pictures", "--zoom 13-14 --area -512,-512,1024,1024 --seed 7");
    await page.goto(pathToFileURL(join(site, "index.html")).href);
    await assertShows(page, "#map", await tilesRoundOrigin(daemon, 14, "seed=7"), 0.99);
}, { expectedErrors: MISSING_TILES });

for (const [name, query] of [["vectors", "format=mvt"], ["heights", "style=terrarium"]]) {
    pageTest(`a folder of ${name} is a site that needs only its own files and MapLibre`, async (page) => {
        const site = exportTo(name, `--zoom 11-13 --area -1024,-1024,2048,2048 --query seed=7&${query}`);
        const fetched = new Set();
        await page.context().route("https://cdn.jsdelivr.net/npm/**", (route) => {
            const [, version, file] = new URL(route.request().url()).pathname.match(/maplibre-gl@([^/]+)\/(.*)/);
            assert.equal(version, JSON.parse(readFileSync("node_modules/maplibre-gl/package.json")).version);
            return route.fulfill({ path: `node_modules/maplibre-gl/${file}`, headers: { "Access-Control-Allow-Origin": "*" } });
        });
        await page.context().route(`${daemon.url}/site/**`, (route) => {
            const file = new URL(route.request().url()).pathname.slice("/site/".length);
            if (!existsSync(join(site, file))) return route.fulfill({ status: 404 });
            fetched.add(file.replace(/\d+/g, "N"));
            return route.fulfill({ path: join(site, file) });
        });
        await page.goto(`${daemon.url}/site/index.html`);
        const wanted = name === "vectors" ? ["N/N/N.mvt", "land/N/N/N.png"] : ["N/N/N.png", "relief/N/N/N.png"];
        await eventually(() => assert.deepEqual(wanted.filter((file) => !fetched.has(file)), []));
    }, { expectedErrors: MISSING_TILES });
}
