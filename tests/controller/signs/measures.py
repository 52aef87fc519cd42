"""What a guest would notice of a page's layout."""

from tests.rigs.browser import LANDSCAPE, PORTRAIT

_RESULT_SHARE = """() => {
  const word = document.querySelector(".result-fit > *");
  return word.getBoundingClientRect().height / innerHeight;
}"""

# Lists and guides hide what does not fit on purpose, and the puck overhangs its box.
_SPILLS = """() => {
  const frames = ".panel, .seat, .hand, .result, .masthead, .dealer-strip, .tile, .screen";
  const clipped = ".recent-list, .guide-pages, .spoken, .dealer-strip p";
  return [...document.querySelectorAll(".screen *:not(svg *, .puck)")]
    .filter((node) => !node.parentElement.closest(clipped) && !node.matches(".spoken"))
    .filter((node) => {
      const inner = node.getBoundingClientRect();
      const outer = node.parentElement.closest(frames).getBoundingClientRect();
      const spill = Math.max(outer.left - inner.left, inner.right - outer.right,
        outer.top - inner.top, inner.bottom - outer.bottom);
      return inner.width > 0 && spill > 1.5 && !node.closest(".wheel-turn");
    })
    .map((node) => `${node.getAttribute("class") ?? node.tagName}: ${node.textContent}`);
}"""


def orientations(page):
    for width, height in (PORTRAIT, LANDSCAPE):
        page.set_viewport_size({"width": width, "height": height})
        yield f"{width} by {height}"


def result_share(page):
    """The height of the main result's type, captions apart, as a share of the screen's."""
    return page.evaluate(_RESULT_SHARE)


def spills(page):
    """The elements that stick out of their frames."""
    return page.evaluate(_SPILLS)
