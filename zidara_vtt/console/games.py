"""Finding the game, the campaign and the scene that a command is about."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from zidara_vtt.console.output import complain
from zidara_vtt.errors import FileError, NewerError, Refusal, StaleError, UnwritableError, UserError
from zidara_vtt.model.boxes import pick_scene
from zidara_vtt.model.naming import listing
from zidara_vtt.model.scene import Scene
from zidara_vtt.model.system import RuleSystem
from zidara_vtt.storage.backups import backups_of
from zidara_vtt.storage.check import verify
from zidara_vtt.storage.opening import newest_good_backup
from zidara_vtt.table import Table

Games = Mapping[str, RuleSystem]


def game_called(games: Games, key: str | None) -> RuleSystem:
    """Without a key, the first game."""
    if key is None:
        return next(iter(games.values()))
    if key not in games:
        raise UserError(f'This version doesn\'t run the game "{key}". It runs {listing(list(games))}.')
    return games[key]


@contextmanager
def opened(games: Games, campaign: Path) -> Iterator[Table]:
    """The rules don't know the file's name, so their refusals get it here."""
    with naming_a_backup(games, campaign), closing(Table.open(campaign, games)) as table:
        try:
            yield table
        except Refusal as refusal:
            raise UserError(f"{campaign}: {refusal}") from None
        except (LookupError, ValueError, AttributeError, StopIteration):
            # Records that can each be read may make no sense together, and then the fault is the file's.
            verify(table.store, table.history)
            check_views(table)
            raise


@contextmanager
def naming_a_backup(games: Games, campaign: Path) -> Iterator[None]:
    try:
        yield
    except FileError as error:
        named = str(error).startswith(f"{campaign} ") or f": {campaign} " in str(error)
        ours = named and "\n" not in str(error)
        whole = isinstance(error, NewerError | StaleError | UnwritableError)
        if ours and not whole and (backup := newest_good_backup(campaign, games)):
            raise type(error)(
                f"{error}\nThe newest good backup, of {backup.when}, is {backup.path}"
            ) from None
        raise


def try_opening(games: Games, campaign: Path, *, can_restore: bool) -> None:
    """A mistyped name is reported where it was typed. With a backup to offer, the window opens as well."""
    try:
        with naming_a_backup(games, campaign):
            Table.open(campaign, games).close()
    except FileError as error:
        if not (can_restore and backups_of(campaign)) or isinstance(error, NewerError):
            raise
        complain(str(error))


def check_views(table: Table) -> None:
    """Only the game knows how its own records hang together, and its views follow every link."""
    for scene in table.shown.all(Scene):
        try:
            table.gm_view(scene.id)
            table.player_view(scene.id)
            for public in (False, True):
                table.system.describe(table.shown, scene.id, public=public)
                table.system.describe_characters(table.shown, public=public)
        except UserError:
            raise
        except Exception as error:
            raise table.store.file.damaged(f'the scene "{scene.name}" can\'t be shown ({error})') from None


def scene_called(table: Table, name: str | int | None) -> Scene:
    """Without a name, the scene on show."""
    state = table.shown
    return pick_scene(state, state.campaign.showing if name is None else name)
