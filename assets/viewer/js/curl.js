/** A request as a command for a POSIX shell. */
import { urlOf } from "./api.js";

/** @param {string} text */
function quoted(text) {
    return `'${text.replaceAll("'", "'\\''")}'`;
}

/**
 * A terminal acts on pasted control characters even inside quotes, so only printable ASCII is left.
 * @param {object} body
 */
function printableJson(body) {
    const escaped = (/** @type {string} */ unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
    return JSON.stringify(body).replace(/[^ -~]/g, escaped);
}

/**
 * @param {import("./types.js").Call} call
 * @param {string} file Where the reply is to be saved.
 */
export function curlCommand(call, file) {
    const words = ["curl", "--fail", "-o", quoted(file), quoted(urlOf(call))];
    if (call.body)
        words.push("-H", quoted("Content-Type: application/json"), "-d", quoted(printableJson(call.body)));
    return words.join(" ");
}
