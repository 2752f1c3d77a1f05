from random import Random

from msgspec.structs import replace

from tests.plain_game import PlainGame
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.scene import CAMPAIGN_ID, Campaign, Scene, Token
from zidara_vtt.model.state import State
from zidara_vtt.model.tokens import tokens_in

SCENES = (2, 3)


def test_records_stay_in_order_of_age_through_edits_moves_deletions_and_undo():
    start = [Campaign(id=CAMPAIGN_ID, name="C", system="plain", showing=2)]
    start += [Scene(id=scene, name="S") for scene in SCENES]
    state, chance, expected = State(lambda scene: () if scene else start, 4), Random(1), {}

    def agrees(reader, tokens):
        for scene in SCENES:
            here = [tokens[key] for key in sorted(tokens) if tokens[key].scene == scene]
            assert reader.all(Token, scene) == tokens_in(reader, scene) == here

    for turn in range(200):
        draft, after = Draft(state, PlainGame()), dict(expected)
        for _ in range(4):
            token, scene = chance.choice([None, None, *after.values()][:9]), chance.choice(SCENES)
            if token is None:
                token = draft.add(Token, name="T", at=(0, 0), scene=scene)
                after[token.id] = token
            elif chance.random() < 0.3:
                draft.delete(after.pop(token.id))
            else:
                draft.update(token, at=(turn, 0), scene=scene)
                after[token.id] = replace(token, at=(turn, 0), scene=scene)
            agrees(draft, after)
        patches = draft.change("Shuffle").patches
        state.apply(patches)
        state.next_id = draft.next_id
        agrees(state, after)
        if turn % 3:
            expected = after
        else:
            state.apply(patch.reversed() for patch in patches)
            agrees(state, expected)
