from engine.wording import capitalised


def test_only_the_first_letter_is_changed():
    assert [capitalised(text) for text in ("press NEXT", "")] == ["Press NEXT", ""]
