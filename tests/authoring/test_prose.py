import pytest

from authoring.prose import claims_in, loose_numbers


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("5,421<!--= x -->", 5421, 5422),
        ("0.84<!--= x -->", 0.837, 0.834),
        ("0.960<!--= x -->", 0.9604, 0.961),
        ("65%<!--= x -->", 0.651, 65),
        ("at −1,992<!--= x -->", -1992.3, 1992),
        ("Twelve<!--= x -->", 12, 11),
        ("more<!--true x -->", 1, 0),
        ("0<!--= x -->", 0, float("nan")),
    ],
)
def test_a_claim_holds_to_the_digits_written(text, right, wrong):
    (claim,) = claims_in(text)
    assert claim.fault(right) is None
    assert "`x`" in claim.fault(wrong)


def test_a_comment_must_follow_its_number():
    with pytest.raises(ValueError, match="No number stands directly before"):
        list(claims_in("**84%**<!--= x -->"))


def test_loose_numbers_are_those_that_nothing_holds():
    text = "Lesson 05: 84%<!--= p -->, so 84% of 30<!--given--> `cv=3` $2P$, but 65% and 1,891."
    assert loose_numbers(text) == ["1,891", "65%"]
