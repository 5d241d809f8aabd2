import pytest

from nordwand.engines.neural.frames import framed, unframed
from nordwand.engines.protocol import Constraint, Request, Translation
from nordwand.text.spans import Span, WordLink


@pytest.mark.parametrize(
    ("frame", "written"),
    [("()", "(Das Bett.)"), ('""', '"Das Bett.'), ('""', "« Das Bett. »"), ("()", "Das Bett.")],
)
def test_a_frame_comes_off_and_the_links_follow(frame, written):
    request = Request("The bed.", (Constraint(Span(4, 7), ("Bett",)),))
    asked = framed(request, frame)
    (bed,) = (constraint.span for constraint in asked.constraints)
    assert bed.of(asked.text) == "bed"
    start = written.index("Bett")
    links = (WordLink(Span(0, 1), Span(0, 1)), WordLink(bed, Span(start, start + 4)))
    result = unframed(Translation(written, links, -1.0), request, frame)
    assert result == Translation("Das Bett.", (WordLink(Span(4, 7), Span(4, 8)),), -1.0)
