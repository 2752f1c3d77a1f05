import pytest

from zidara_vtt.ui.style import apply_style


@pytest.fixture(scope="session", autouse=True)
def styled(qapp):
    """Every widget under test looks, and so measures, as it does in the program."""
    apply_style(qapp)
    return qapp
