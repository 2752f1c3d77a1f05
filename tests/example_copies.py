"""An example is set up once in a process. Every test that asks gets a copy of the file."""

from zidara_vtt.campaigns import create_example

_made = {}


def copy_example(path, system, name):
    if name in _made:
        path.write_bytes(_made[name])
    else:
        create_example(path, system, name)
        _made[name] = path.read_bytes()
