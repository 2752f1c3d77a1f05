"""Small changes to a sample that keep most of its structure, so that they get past the first check."""

import json
from copy import deepcopy
from xml.etree import ElementTree

NUMBERS = (0, 1, -1, 2, 3, 7, 0.5, -0.0, 1e-9, 1e-320, 99, 999, 4_999, 32_000, 99_999, -99_999, 2**31, 2**63)
NUMBERS += (2**32 - 1, 0xE000_0001, 10**30, 1e308, float("nan"), float("inf"))
WORDS = ("", " ", "a" * 300, "\0", "\n", "\x02", "\ud800", "é😀\u202e", "<b>&amp;", "![a](tile.png)", "..")
WORDS += (
    "nan",
    "inf",
    "1e999",
    "-1",
    "٣",
    "²",
    "9" * 5_000,
    "#",
    "tile.png",
    "set.tsx",
    "thing.tx",
    "ff00ff\n",
)
OTHERS = (None, True, False, [], {}, [[]], [None], {"x": 1})


def _other(old, random):
    if type(old) in (int, float) and random.random() < 0.85:
        near = old + random.choice((1, -1, 3, 0.25)), -old, old * 10, old * 1_000
        return random.choice(near if random.random() < 0.5 else NUMBERS)
    if isinstance(old, bool) and random.random() < 0.7:
        return not old
    return deepcopy(random.choice(WORDS if isinstance(old, str) else NUMBERS + WORDS + OTHERS * 3))


def _places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from _places(value[key])


def mutated_json(data, random):
    value = json.loads(data)
    for _ in range(random.choice((1, 1, 2, 3))):
        if not (places := list(_places(value))):
            break
        (holder, key), (source, its_key), roll = random.choice(places), random.choice(places), random.random()
        if roll < 0.12:
            del holder[key]
        elif roll < 0.24 and isinstance(holder, list):
            holder += deepcopy([holder[key]] * random.choice((1, 2, 20)))
        elif roll < 0.32:
            holder[key] = deepcopy(source[its_key])
        else:
            holder[key] = _other(holder[key], random)
    return json.dumps(value).encode()


def mutated_xml(data, random):
    root = ElementTree.fromstring(data)
    for _ in range(random.choice((1, 1, 2, 3))):
        element, other = random.choices(list(root.iter()), k=2)
        roll = random.random()
        if roll < 0.1 and len(element):
            element.remove(random.choice(list(element)))
        elif roll < 0.2:
            element.append(deepcopy(other))
        elif roll < 0.3:
            element.attrib |= other.attrib
        elif roll < 0.4 and element.text:
            element.text = mutated_text(element.text, random)
        elif element.attrib:
            key = random.choice(list(element.attrib))
            old = element.attrib.pop(key)
            if roll > 0.5:
                element.set(
                    key,
                    str(
                        _other(int(old) if old.isascii() and old.isdigit() and len(old) < 20 else old, random)
                    ),
                )
    return ElementTree.tostring(root)


def mutated_text(text, random):
    for _ in range(random.randint(1, 4)):
        start = random.randint(0, len(text))
        end = start + random.choice((0, 0, 1, 3, 9))
        piece = text[random.randint(0, len(text)) :][: random.randint(1, 9)] * random.choice((1, 1, 2, 50))
        new = random.choice(("", piece, piece, random.choice(WORDS), str(random.choice(NUMBERS))))
        text = text[:start] + new + text[end:]
    return text


def mutated_table(data, random):
    return mutated_text(data.decode(), random).encode(errors="replace")


def mutated_bytes(data, random):
    """Mostly in its header."""
    data = bytearray(data)
    for _ in range(random.randint(1, 3)):
        reach = random.choice((40, 200, len(data)))
        data[random.randrange(min(reach, len(data)))] = random.choice((0, 1, 255, random.randrange(256)))
    return bytes(data)
