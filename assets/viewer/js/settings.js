/** A form of many parameters, in groups that fold. */
import { change } from "./address.js";
import { make } from "./dom.js";
import { Field } from "./field.js";

/** @import {Param} from "./types.js" */

/**
 * Fails if a least value, such as min_room or city_size_min, is above its greatest.
 * @param {(name: string) => number} valueOf Gives NaN for a name that is not a parameter.
 * @param {URLSearchParams} state
 */
function checkRanges(valueOf, state) {
    for (const name of state.keys()) {
        const [least, most] = ["min", "max"].map((end) =>
            name.replace(/^(min|max)(?=_)|(?<=_)(min|max)$/, end),
        );
        if (!(valueOf(least) > valueOf(most))) continue;
        const [other, relation] = name === least ? [most, "more"] : [least, "less"];
        throw new Error(
            `${name} (${valueOf(name)}) must not be ${relation} than ${other} (${valueOf(other)}).`,
        );
    }
}

export class Settings {
    /** @type {{details: HTMLDetailsElement, badge: HTMLElement, fields: Field[]}[]} */
    #groups = [];
    #reset = make("button", { className: "quiet" }, "Reset");

    /**
     * @param {HTMLElement} container
     * @param {string} title
     * @param {string[]} groupTitles
     * @param {boolean} open Whether the groups start unfolded.
     */
    constructor(container, title, groupTitles, open) {
        this.scope = container.id;
        container.append(make("div", { className: "settings-title" }, make("h2", {}, title), this.#reset));
        for (const groupTitle of groupTitles) {
            const badge = make("span", { className: "badge" });
            const details = make("details", { open }, make("summary", {}, groupTitle, badge), make("div"));
            this.#groups.push({ details, badge, fields: [] });
            container.append(details);
        }
        this.#reset.onclick = () => {
            const fields = this.#groups.flatMap((group) => group.fields);
            change(Object.fromEntries(fields.map((field) => [field.param.name, null])));
        };
    }

    /** @param {Param[][]} groups A list for each of the titles. */
    setParams(groups) {
        this.#groups.forEach((group, index) => {
            group.fields = groups[index].map((param) => new Field(param, this.scope));
            group.details.lastElementChild?.replaceChildren(...group.fields.map((field) => field.element));
            group.details.hidden = group.fields.length === 0;
        });
    }

    /**
     * Fails, once the form is filled in, if its values contradict each other.
     * @param {URLSearchParams} state
     * @param {Record<string, number | boolean>} inUse These take the place of the defaults.
     * @param {string[]} [idle] Parameters that do not apply to this map.
     */
    show(state, inUse, idle = []) {
        const values = new Map();
        this.#reset.hidden = true;
        for (const { badge, fields } of this.#groups) {
            for (const field of fields) {
                const { name, default: fallback } = field.param;
                field.show(state.get(name), String(inUse[name] ?? fallback));
                field.element.hidden = idle.includes(name);
                values.set(name, state.get(name) ?? inUse[name] ?? fallback);
            }
            const changed = fields.filter((field) => state.has(field.param.name)).length;
            badge.textContent = changed ? `${changed} changed` : "";
            if (changed) this.#reset.hidden = false;
        }
        // The value that was set last is the one to blame.
        checkRanges((name) => Number(values.get(name)), new URLSearchParams([...state].reverse()));
    }
}
