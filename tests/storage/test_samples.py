"""A file of every format there has been must still open whole. See make_samples.py."""

import json
import shutil
from contextlib import closing

import pytest

from tests.storage.make_samples import SAMPLES, summary
from zidara_vtt import cli
from zidara_vtt.storage.formats import newest_format
from zidara_vtt.table import Table


@pytest.mark.parametrize("version", range(1, newest_format() + 1))
@pytest.mark.parametrize("game", cli.games())
def test_a_sample_opens_whole_and_undoes_to_its_start(game, version, tmp_path):
    sample = SAMPLES / f"{game}-format-{version}.zidara"
    path = shutil.copy(sample, tmp_path / sample.name)
    assert cli.main(["check", str(path)]) == 0
    with closing(Table.open(path, cli.games())) as table:
        facts, head = json.loads(sample.with_suffix(".json").read_text(encoding="utf-8")), table.history.head
        assert summary(table) == facts
        table.restore(0)
        assert table.gm_view(table.state.campaign.showing).log == ()
        table.restore(head)
        assert summary(table) == facts
