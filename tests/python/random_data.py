"""Seeded random data, rich in what trips up parsers and spreadsheets."""

import random
import struct

TEXTS = [
    *("", " ", "plain", "007", "1.10", "TRUE", "true", "null", "[]", "2024-01-02", "1/2", "Mar 1"),
    *("SEPT2", "1e5", "1,5", "50%", "$5", "(5)", "12:30", "1234567890123456789", "-", "inf"),
    *("=1+1", "+1", "-x", "@x", "a;=1+1", "\t=1", "'quoted'", '"quoted"', " padded ", "#N/A"),
    *(
        "two\nlines",
        "cr\r\nlf",
        "tab\there",
        "nul\0",
        "é",
        "e\u0301",
        "速度",
        "🎲",
        "_x000D_",
        "tile_x1_y2",
    ),
    *("a:b", "a.b", "// not a comment", "back\\slash", "\ufeffmark", "x" * 70, "\n", "end\n"),
]
NUMBERS = [0, -1, 7, 2**31, 123456789012, 2**63, -(2**63) - 1, 10**30, 0.1, -0.0, 2.0, 1e-30, 1e300]


def single(rng: random.Random):
    double = struct.unpack("d", struct.pack("Q", rng.getrandbits(62)))[0]
    short = round(rng.uniform(-1000, 1000), rng.randrange(6))
    choices = (TEXTS, NUMBERS, [True, False, None], [double, short, rng.randrange(-(10**9), 10**9)])
    return rng.choice(rng.choice(choices))


def value(rng: random.Random, depth: int = 3):
    kind = rng.randrange(4) if depth else 0
    if kind < 2:
        return single(rng)
    items = [value(rng, depth - 1) for _ in range(rng.randrange(8))]
    return items if kind == 2 else {rng.choice(TEXTS): item for item in items}
