"""Recomputes each table's root from the rows in a target, following docs/receipt-format.md.

Usage: roots.py EXPORTED_RECEIPT sqlite://PATH|postgres://...

It shares no code with Transship. It holds a table in memory, and takes every row to be in the receipt's scope.
"""

import calendar
import datetime
import json
import math
import os
import re
import sqlite3
import struct
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

IV = [0x6A09E667, 0xBB67AE85, 0x3C6EF372, 0xA54FF53A, 0x510E527F, 0x9B05688C, 0x1F83D9AB, 0x5BE0CD19]
PERMUTATION = [2, 6, 3, 10, 7, 0, 4, 13, 1, 11, 12, 5, 9, 14, 15, 8]
COLUMNS = [(0, 4, 8, 12), (1, 5, 9, 13), (2, 6, 10, 14), (3, 7, 11, 15)]
DIAGONALS = [(0, 5, 10, 15), (1, 6, 11, 12), (2, 7, 8, 13), (3, 4, 9, 14)]
CHUNK_START, CHUNK_END, PARENT, ROOT = 1, 2, 4, 8
WORD = 2**32 - 1
DAY = 86_400_000_000


def rotate(word, bits):
    return (word >> bits | word << 32 - bits) & WORD


def compress(chain, words, counter, size, flags):
    v = [*chain, *IV[:4], counter & WORD, counter >> 32, size, flags]
    for _ in range(7):
        for at, (a, b, c, d) in enumerate(COLUMNS + DIAGONALS):
            for word, first, second in (words[2 * at], 16, 12), (words[2 * at + 1], 8, 7):
                v[a] = (v[a] + v[b] + word) & WORD
                v[d] = rotate(v[d] ^ v[a], first)
                v[c] = (v[c] + v[d]) & WORD
                v[b] = rotate(v[b] ^ v[c], second)
        words = [words[at] for at in PERMUTATION]
    return [v[at] ^ v[at + 8] for at in range(8)]


def subtree(data, first_chunk, root_flag):
    if len(data) > 1024:
        left = 1 << (len(data) - 1).bit_length() - 1
        children = subtree(data[:left], first_chunk, 0) + subtree(data[left:], first_chunk + left // 1024, 0)
        return compress(IV, children, 0, 64, PARENT | root_flag)
    chain = IV
    for at in range(0, len(data) or 1, 64):
        block = data[at : at + 64]
        flags = (CHUNK_START if at == 0 else 0) | (CHUNK_END | root_flag if at + 64 >= len(data) else 0)
        chain = compress(chain, struct.unpack("<16I", block.ljust(64, b"\0")), first_chunk, len(block), flags)
    return chain


def blake3(data):
    return struct.pack("<8I", *subtree(data, 0, ROOT))


def length(size):
    return bytes([size]) if size < 128 else bytes([size & 127 | 128]) + length(size >> 7)


def count(tag, number):
    return bytes([tag]) + (number + 2**63).to_bytes(8, "big")


def sized(tag, data):
    data = data.encode() if isinstance(data, str) else data
    return bytes([tag]) + length(len(data)) + data


def plain(number):
    text = f"{number:f}" if number else "0"
    return text.rstrip("0").rstrip(".") if "." in text else text


def microseconds(text):
    hours, minutes, seconds = text.lstrip("+-").split(":")
    total = (int(hours) * 60 + int(minutes)) * 60_000_000 + int(Decimal(seconds) * 1_000_000)
    return -total if text.startswith("-") else total


def moment(text, units_a_day):
    if text.endswith("infinity"):
        return 2**63 - 1 if text == "infinity" else -(2**63)
    *date, clock, era = re.fullmatch(r"(\d+)-(\d\d)-(\d\d)(?: ([\d:.]+)(?:\+00)?)?( BC)?", text).groups()
    (year, month, day), time = map(int, date), microseconds(clock) if clock else 0
    # The calendar repeats every 400 years, which brings any year within Python's range.
    cycles, near = divmod((1 - year if era else year) - 2000, 400)
    if year == 0 or month == 0 or not 1 <= day <= calendar.monthrange(2000 + near, month)[1]:
        return -(2**63) + 1 + ((year * 13 + month) * 32 + day) * units_a_day + time
    days = cycles * 146_097 + (datetime.date(2000 + near, month, day) - datetime.date(2000, 1, 1)).days
    return days * units_a_day + time


def interval(printed):
    parts = {unit: int(number) for number, unit in re.findall(r"(\S+) (year|mon|day)", printed)}
    time = microseconds(printed.split()[-1]) if ":" in printed else 0
    spans = (12 * parts.get("year", 0) + parts.get("mon", 0), "months"), (parts.get("day", 0), "days")
    seconds, fraction = divmod(abs(time), 1_000_000)
    clock = f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}" + f".{fraction:06}".rstrip("0").rstrip(
        "."
    )
    return "".join(f"{number} {unit} " for number, unit in spans if number) + ("-" if time < 0 else "") + clock


def normal_json(value, depth=0):
    """Takes objects as tuples of pairs. Raises ValueError for a document that has no normal form."""
    if depth > 200:
        raise ValueError("too deep")
    if isinstance(value, tuple):
        if len(dict(value)) < len(value):
            raise ValueError("a repeated name")
        members = sorted(value, key=lambda member: member[0].encode())
        return "{" + ",".join(f"{normal_json(name)}:{normal_json(it, depth + 1)}" for name, it in members) + "}"
    if isinstance(value, list):
        return "[" + ",".join(normal_json(it, depth + 1) for it in value) + "]"
    if isinstance(value, Decimal):
        if len(plain(value)) > 1000:
            raise ValueError("too long a number")
        return plain(value)
    return json.dumps(value, ensure_ascii=False, allow_nan=False)


def encode(value, kind):
    """Takes a value as SQLite stores it."""
    if value is None:
        return b"\0"
    if kind == "decimal":
        number = Decimal(str(value))
        if number.is_finite() and number == int(number) and -(2**63) <= number < 2**63:
            return count(1, int(number))
        return sized(2, plain(number))
    if kind == "date":
        return count(6, moment(value, 1))
    if kind == "time":
        return count(7, microseconds(value))
    if kind in ("timestamp", "instant"):
        return count(8, moment(value, DAY))
    if kind == "json":
        try:
            document = json.loads(value, parse_int=Decimal, parse_float=Decimal, object_pairs_hook=tuple)
            return sized(9, normal_json(document))
        except ValueError:
            return sized(4, value)
    if isinstance(value, int):
        return count(1, value)
    if isinstance(value, float):
        return b"\3" + (bytes.fromhex("7ff8000000000000") if math.isnan(value) else struct.pack(">d", value))
    return sized(4 if isinstance(value, str) else 5, value)


def quote(name):
    return '"' + name.replace('"', '""') + '"'


def sqlite_rows(url, table):
    columns = ", ".join(quote(column["name"]) for column in table["columns"])
    database = sqlite3.connect(Path(url.removeprefix("sqlite://")).absolute().as_uri() + "?mode=ro", uri=True)
    return database.execute(f"SELECT {columns} FROM {quote(table['name']['name'])}")


def postgres_rows(url, table):
    def printed(column):
        name, kind = quote(column["name"]), column["type"]["kind"]
        if kind == "native":
            return f"CASE WHEN num_nulls({name}) = 0 THEN concat({name}) END"
        return name + {"bool": "::int", "decimal": "::numeric", "float": "::float8"}.get(kind, "") + "::text"

    def read(text, column):
        readers = {
            "bool": int,
            "int": int,
            "float": float,
            "interval": interval,
            "bytes": lambda it: bytes.fromhex(it[2:]),
        }
        return None if text is None else readers.get(column["type"]["kind"], str)(text)

    name = f"{quote(table['name']['schema'] or 'public')}.{quote(table['name']['name'])}"
    query = f"SELECT to_json(ARRAY[{', '.join(map(printed, table['columns']))}]) FROM {name}"
    settings = (
        "TimeZone=UTC DateStyle=ISO,YMD IntervalStyle=postgres extra_float_digits=3 bytea_output=hex lc_monetary=C"
    )
    environment = {
        **os.environ,
        "PGOPTIONS": " ".join(f"-c{it}" for it in settings.split()),
        "PGCLIENTENCODING": "UTF8",
    }
    lines = subprocess.check_output(["psql", "-XAtc", query, url], env=environment).splitlines()
    return [list(map(read, json.loads(line), table["columns"])) for line in lines]


def entries(rows, kinds, key):
    pairs = []
    for row in rows:
        values = list(map(encode, row, kinds))
        joined = b"".join(values)
        pairs.append((b"".join(values[at] for at in key), blake3(joined + bytes(-len(joined) % 64))))
    return [length(len(key_bytes)) + key_bytes + digest for key_bytes, digest in sorted(pairs)]


def root(columns, key, rows):
    names = [sized(4, column["name"]) for column in columns]
    head = [b"transship root 1\n", *names, b"\0", *(names[at] for at in key), b"\0"]
    return blake3(b"".join(head + entries(rows, [column["type"]["kind"] for column in columns], key)))


def main(path, url):
    file = Path(path).read_bytes()
    index = -104 - int.from_bytes(file[-104:-96], "big")
    if file[:20] != b"transship receipt 1\n" or blake3(file[:20] + file[index:-32]) != file[-32:]:
        sys.exit("the receipt is damaged")
    for receipt in json.loads(file[index:-104]):
        table, read = receipt["table"], sqlite_rows if url.startswith("sqlite://") else postgres_rows
        print(root(table["columns"], receipt["key"], read(url, table)).hex(), table["name"]["name"])


if __name__ == "__main__":
    main(*sys.argv[1:])
