"""Tokens as they appear: one that stands for a figure takes on the figure's name, portrait and secrecy."""

from msgspec.structs import replace

from zidara_vtt.model.records import Figure
from zidara_vtt.model.scene import Token
from zidara_vtt.model.state import Reader


def dressed(state: Reader, token: Token) -> Token:
    figure = state.find(Figure, token.owner)
    if figure is None:
        return token
    return replace(token, name=figure.name, portrait=figure.portrait, hidden=token.hidden or figure.hidden)


def tokens_in(state: Reader, scene: int) -> list[Token]:
    return [dressed(state, token) for token in state.all(Token, scene)]


def token_of(state: Reader, scene: int, figure: int) -> Token | None:
    return next((dressed(state, token) for token in state.all(Token, scene) if token.owner == figure), None)
