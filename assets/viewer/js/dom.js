/** Making and finding elements. Strings always become text nodes, never markup. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
    const element = document.createElement(tag);
    Object.assign(element, properties);
    element.append(...children);
    return element;
}

/** @param {string} id */
export function byId(id) {
    return typedById(id, HTMLElement);
}

/**
 * @template {HTMLElement} Type
 * @param {string} id
 * @param {new () => Type} type
 */
export function typedById(id, type) {
    const element = document.getElementById(id);
    if (!(element instanceof type)) throw new Error(`the page has no ${type.name} called ${id}`);
    return element;
}

/** @param {string} name One of the symbols in index.html. */
export function icon(name) {
    const namespace = "http://www.w3.org/2000/svg";
    const picture = document.createElementNS(namespace, "svg");
    picture.appendChild(document.createElementNS(namespace, "use")).setAttribute("href", `#icon-${name}`);
    return picture;
}

/**
 * Sets an input's value, unless it is the one that was last set: what the user is typing then stays.
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 * @param {string} value
 */
export function fill(input, value) {
    if (input.dataset.filled !== value || input !== document.activeElement) input.value = value;
    input.dataset.filled = value;
}
