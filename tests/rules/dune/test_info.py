from zidara_vtt.campaigns import create_example
from zidara_vtt.console.info import info
from zidara_vtt.rules.dune.system import Dune


def test_the_summary_calls_the_boxes_zones(tmp_path, capsys):
    create_example(path := tmp_path / "raid.zidara", Dune(), "facility-raid")
    info({"dune": Dune()}, path, None, False, False)
    said = capsys.readouterr().out
    assert "  Zones: " in said and "Places" not in said
