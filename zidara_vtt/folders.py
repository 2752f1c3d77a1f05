"""Where the program keeps its own files. ZIDARA_VTT_HOME puts them all under one folder."""

import os
from pathlib import Path
from typing import Literal

import platformdirs

_APP = "zidara-vtt"


def folder(kind: Literal["settings", "cache", "logs", "campaigns", "backups"]) -> Path:
    """It may not exist yet."""
    if home := os.environ.get("ZIDARA_VTT_HOME"):
        return Path(home) / kind
    if kind == "campaigns":
        return platformdirs.user_documents_path() / "Zidara VTT"
    if kind == "backups":
        return platformdirs.user_data_path(_APP, appauthor=False) / kind
    find = {
        "settings": platformdirs.user_config_path,
        "cache": platformdirs.user_cache_path,
        "logs": platformdirs.user_log_path,
    }
    return find[kind](_APP, appauthor=False)
