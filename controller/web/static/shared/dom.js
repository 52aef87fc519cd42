// Builds elements from data. Strings only ever become text nodes, so markup in a name stays text.

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";

const isPresent = (value) => value != null && value !== false;

function fill(node, classes, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (!isPresent(value)) continue;
    // The Content-Security-Policy forbids style attributes, but not the CSSOM.
    if (name.startsWith("--")) node.style.setProperty(name, value);
    else node.setAttribute(name, value === true ? "" : value);
  }
  if (classes.length) node.classList.add(...classes);
  node.append(...children.flat(Infinity).filter(isPresent));
  return node;
}

/**
 * `el("p.caption", { "data-side": side, "--count": 3 }, "text", child)`.
 * Attributes and children that are null or false are left out.
 */
export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag), classes, attributes, children);
}

/** Like `el`, for SVG. */
export function svg(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS(SVG_NAMESPACE, tag), classes, attributes, children);
}

function copyAttributes(shown, wanted) {
  for (const name of shown.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (shown.getAttribute(name) === value) continue;
    if (name === "style") shown.style.cssText = value;
    else shown.setAttribute(name, value);
  }
}

const isSameElement = (shown, wanted) =>
  shown instanceof Element &&
  shown.nodeName === wanted.nodeName &&
  shown.dataset.key === wanted.dataset.key;

/**
 * Makes `parent` hold `children`, touching only what differs. An element is replaced, and so plays
 * its entrance again, only when its tag or `data-key` changes. Listeners on `children` may be
 * dropped with them, so listen on `parent`.
 */
export function patch(parent, ...children) {
  const wantedNodes = children.flat(Infinity).filter(isPresent);
  wantedNodes.forEach((wanted, place) => {
    const shown = parent.childNodes[place];
    if (!shown) parent.append(wanted);
    else if (shown.isEqualNode(wanted)) return;
    else if (!isSameElement(shown, wanted)) shown.replaceWith(wanted);
    else {
      copyAttributes(shown, wanted);
      patch(shown, ...wanted.childNodes);
    }
  });
  while (parent.childNodes.length > wantedNodes.length) parent.lastChild.remove();
}
