from tests.surface import broken, present, recorded


def test_no_flag_action_field_or_json_key_of_a_release_is_taken_away(tmp_path):
    assert list(broken(recorded(), present(tmp_path))) == []


def test_only_additions_that_a_script_can_ignore_are_allowed():
    then = {"move": {"who!", "to!", "free"}, "hold": {"who!"}}
    assert not list(broken(then, {"move": {"who!", "to", "free", "via"}, "hold": {"who!"}, "new": {"a!"}}))
    assert list(broken(then, {"move": {"who!", "to!", "via!"}})) == [
        "move lost free",
        "move needs via!",
        "hold lost who!",
    ]
