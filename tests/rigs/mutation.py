"""Sound documents with one thing wrong, which get further into a reader than noise does."""

from hypothesis import strategies as st

_AWKWARD = ["", " ", "\0", "\ud800", "NaN", "1e999999", "x" * 300, "../..", -1, 2**63, 1e300]
_SCALARS = st.one_of(
    st.sampled_from(_AWKWARD), st.booleans(), st.integers(), st.floats(), st.text(max_size=8)
)
_VALUES = st.recursive(
    _SCALARS,
    lambda each: (
        st.lists(each, max_size=2) | st.dictionaries(st.text(max_size=4), each, max_size=2)
    ),
    max_leaves=3,
)


def mutants(sound):
    """`sound`, with one value somewhere in it replaced or left out."""
    return st.sampled_from(list(_places(sound))).flatmap(
        lambda place: (_SCALARS | _VALUES | st.none()).map(lambda new: _with(sound, place, new))
    )


def _children(value):
    if isinstance(value, list):
        return enumerate(value)
    return value.items() if isinstance(value, dict) else ()


def _places(value):
    for key, child in _children(value):
        yield (key,)
        yield from ((key, *place) for place in _places(child))


def _with(value, place, new):
    if not place:
        return new
    changed = value.copy()
    changed[place[0]] = _with(value[place[0]], place[1:], new)
    if changed[place[0]] is None:
        del changed[place[0]]
    return changed
