"""The .app in a .dmg.

It is signed if MACOS_IDENTITY names a Developer ID in the keychain, and then notarised if APPLE_ID,
APPLE_TEAM_ID and APPLE_APP_PASSWORD are set too.
"""

import os
import shutil
from pathlib import Path

from product import (
    AUTHORS,
    HERE,
    MIME_TYPE,
    OLDEST_MACOS,
    TITLE,
    VERSION,
    bundle,
    download,
    emptied,
    require,
    run,
    work,
)

IDENTIFIER = "org.zidara-vtt.app"
_CAMPAIGN = "org.zidara-vtt.campaign"
_NOTARY = {"--apple-id": "APPLE_ID", "--team-id": "APPLE_TEAM_ID", "--password": "APPLE_APP_PASSWORD"}


def require_tools() -> None:
    require("hdiutil", "It comes with macOS.")
    require("codesign", "Run: xcode-select --install")


def signing() -> dict[str, str]:
    """For PyInstaller, which signs each library and then the whole. Without an identity it signs ad hoc."""
    if not (identity := os.environ.get("MACOS_IDENTITY")):
        return {}
    return {"codesign_identity": identity, "entitlements_file": str(HERE / "macos" / "entitlements.plist")}


def info() -> dict[str, object]:
    return {
        "CFBundleDisplayName": TITLE,
        "CFBundleName": TITLE,
        "CFBundleVersion": VERSION,
        "LSApplicationCategoryType": "public.app-category.role-playing-games",
        "LSMinimumSystemVersion": OLDEST_MACOS,
        "NSHighResolutionCapable": True,
        "NSHumanReadableCopyright": AUTHORS,
        "NSPrincipalClass": "NSApplication",
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": f"{TITLE} campaign",
                "CFBundleTypeIconFile": "app.icns",
                "CFBundleTypeRole": "Editor",
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [_CAMPAIGN],
            }
        ],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": _CAMPAIGN,
                "UTTypeDescription": f"{TITLE} campaign",
                "UTTypeConformsTo": ["public.data", "public.content"],
                "UTTypeTagSpecification": {
                    "public.filename-extension": ["zidara"],
                    "public.mime-type": [MIME_TYPE],
                },
            }
        ],
    }


def wrap() -> list[Path]:
    volume, made = emptied(work() / "volume"), download(".dmg")
    run("codesign", "--verify", "--deep", "--strict", bundle())
    run("ditto", bundle(), volume / bundle().name)
    (volume / "Applications").symlink_to("/Applications")
    shape = ("-volname", TITLE, "-fs", "HFS+", "-format", "ULMO")
    run("hdiutil", "create", "-ov", *shape, "-srcfolder", volume, made)
    shutil.rmtree(volume)
    if identity := os.environ.get("MACOS_IDENTITY"):
        run("codesign", "--timestamp", "--sign", identity, made)
        if all(map(os.environ.get, _NOTARY.values())):
            account = [word for option, name in _NOTARY.items() for word in (option, os.environ[name])]
            run("xcrun", "notarytool", "submit", made, "--wait", *account)
            # This is the step that fails if Apple refused it.
            run("xcrun", "stapler", "staple", made)
    return [made]
