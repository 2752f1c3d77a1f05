def test_a_sheet_is_a_page_with_its_numbers_and_its_names_as_typed(game):
    game.sheet("Ash", titles=["*Star* <b>"], hurt=2, aspiration="Go home")
    page = game.table.system.page(game.table.state, game["Ash"].id)
    assert page.title == "Ash"
    for words in (r"\*Star\* \<b\>", "Hurt **2 of 9**", "**Fight d8** Soldier, swordplay, sword", "Go home"):
        assert words in page.text


def test_a_threat_has_no_page(game):
    assert game.table.system.page(game.table.state, game["Ogre"].id) is None
