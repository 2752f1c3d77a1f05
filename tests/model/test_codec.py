import pytest

from tests.plain_game import PlainGame
from zidara_vtt.errors import Refusal
from zidara_vtt.model.codec import Codec

RAT = {"do": "add_token", "name": "Rat", "at": [1, 2]}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"name": "Rat"}, 'An action is a JSON object that names itself in "do".'),
        ({"do": "add_tokn"}, 'There is no action called "add_tokn". Did you mean "add_token"?'),
        ({"do": "add_token", "name": "Rat"}, 'Can\'t add token: "at" is missing.'),
        ({**RAT, "hiden": True}, 'Can\'t add token: there is no field "hiden".'),
        ({**RAT, "hidden": "no"}, 'Can\'t add token: in "hidden", expected true or false, got text.'),
        (
            {**RAT, "size": 2.0},
            'Can\'t add token: in "size", expected a whole number, got one with a decimal point.',
        ),
        ({**RAT, "size": 13}, 'Can\'t add token: in "size", expected a whole number of at most 12.'),
        ({**RAT, "at": [1, True]}, 'Can\'t add token: in "at[1]", expected a number, got true or false.'),
        (
            {**RAT, "name": "a\nb"},
            "Can't add token: in \"name\", it can't be blank or hold control characters.",
        ),
    ],
)
def test_a_malformed_action_is_refused_in_plain_words(fields, message):
    with pytest.raises(Refusal) as refusal:
        Codec(PlainGame()).action(fields)
    assert str(refusal.value) == message
