/** Comparing what a browser drew with what the daemon draws. */
import assert from "node:assert/strict";
import { PNG } from "pngjs";
import { eventually } from "./browser.js";

const TOLERANCE = 3;

export const decode = (bytes) => PNG.sync.read(bytes);

export function colorAt(image, x, y) {
    const at = (Math.floor(y) * image.width + Math.floor(x)) * 4;
    return [...image.data.subarray(at, at + 3)];
}

export const rgbOf = (hex) => [...Buffer.from(hex.slice(1), "hex")];
export const alike = (a, b) => a.every((value, channel) => Math.abs(value - b[channel]) <= TOLERANCE);

function shareAlike(image, expected) {
    assert.deepEqual([image.width, image.height], [expected.width, expected.height]);
    let same = 0;
    for (let y = 0; y < image.height; y++) {
        for (let x = 0; x < image.width; x++) same += alike(colorAt(image, x, y), colorAt(expected, x, y));
    }
    return same / (image.width * image.height);
}

/** The part of the page, of that size, round the middle of an element or `shift` pixels up and left of it. */
export async function middleOf(page, selector, { width, height }, shift = 0) {
    const box = await page.locator(selector).boundingBox();
    const x = box.x + Math.floor((box.width - width) / 2) - shift;
    const y = box.y + Math.floor((box.height - height) / 2) - shift;
    return decode(await page.screenshot({ clip: { x, y, width, height } }));
}

/** Waits until the middle of an element shows the picture, in at least that share of its pixels. */
export function assertShows(page, selector, expected, least, shift = 0) {
    return eventually(async () => {
        const share = shareAlike(await middleOf(page, selector, expected, shift), expected);
        assert.ok(share >= least, `only ${(100 * share).toFixed(1)}% of the pixels match`);
    });
}

/** The four tiles of a zoom that meet at cell (0, 0), cut down to a square round it. */
export async function tilesRoundOrigin(daemon, zoom, query, side = 256) {
    const TILE = 256;
    const half = side / 2;
    const picture = new PNG({ width: side, height: side });
    for (const row of [0, 1]) {
        for (const column of [0, 1]) {
            const [x, y] = [column, row].map((step) => 2 ** (zoom - 1) - 1 + step);
            const tile = decode(await daemon.bytes(`/tiles/${zoom}/${x}/${y}.png?${query}`));
            const [left, top] = [column, row].map((step) => (step ? 0 : TILE - half));
            PNG.bitblt(tile, picture, left, top, half, half, column * half, row * half);
        }
    }
    return picture;
}
