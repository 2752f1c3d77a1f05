"""The most that a campaign may hold. All are far above real use, and refuse a hostile file quickly."""

MB = 1_000_000
FILE_BYTES = 50_000 * MB
PICTURE_BYTES = 1_000 * MB
RECORD_BYTES = 16 * MB
SCENE_RECORDS = 250_000
SCENE_BYTES = 48 * MB
# Room for the whole of a scene, before and after.
CHANGE_BYTES = 128 * MB
CHANGE_RECORDS = 1_000_000
EVENT_BYTES = 1 * MB
SETTING_BYTES = 16 * MB
SETTING_DEPTH = 32
# Of any one question put to the file, such as the list of all its changes.
ANSWER_BYTES = 256 * MB
ID = 1 << 53
