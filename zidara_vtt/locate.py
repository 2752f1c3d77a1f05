"""Where the bundled files are: inside the package in a wheel or frozen build, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent


def bundled(path: str) -> Path:
    """By its path in a checkout."""
    return _ROOT / path


def resource(*parts: str) -> Path:
    return _ROOT.joinpath("resources", *parts)


def sample_map(name: str) -> Path:
    return _ROOT / "maps" / name
