/** A box for pasted text, with the line numbers that the server's messages go by. */
import { byId, make, typedById } from "./dom.js";

/** @param {string} text */
export function isJson(text) {
    return text.trimStart().startsWith("{");
}

/**
 * @param {string} text
 * @param {string} what
 * @returns {object}
 */
export function parsed(text, what) {
    try {
        // Only a byte-order mark is dropped, so that the lines in the message are those of the box.
        return JSON.parse(text.replace("\ufeff", " "));
    } catch (cause) {
        throw new Error(`The pasted ${what} is not valid JSON: ${/** @type {Error} */ (cause).message}`, {
            cause,
        });
    }
}

export class Editor {
    #numbers = make("pre", { className: "line-numbers", ariaHidden: "true" });
    /** @type {string | undefined} */
    #shown;

    /**
     * @param {string} id
     * @param {string} example
     */
    constructor(id, example) {
        this.problem = byId(`${id}-problem`);
        this.box = typedById(id, HTMLTextAreaElement);
        this.box.before(this.#numbers);
        this.box.oninput = () => this.#number();
        this.box.onscroll = () => (this.#numbers.scrollTop = this.box.scrollTop);
        this.box.value = example;
        this.#number();
    }

    #number() {
        const lines = this.box.value.split("\n");
        this.#numbers.textContent = lines.map((_, index) => index + 1).join("\n");
        this.box.classList.toggle("json", isJson(this.box.value));
    }

    /**
     * Gives the text; or if there is none, null, and says so below the box.
     * @param {string} advice
     */
    take(advice) {
        const empty = !this.box.value.trim();
        this.problem.textContent = empty ? `The box is empty. ${advice}` : "";
        return empty ? null : this.box.value;
    }

    /**
     * Edits that are not yet built stay, until the address has another text.
     * @param {string | null} text
     */
    show(text) {
        this.problem.textContent = "";
        if (text === null || text === this.#shown) return;
        this.#shown = this.box.value = text;
        this.#number();
        this.box.closest("details")?.setAttribute("open", "");
    }
}
