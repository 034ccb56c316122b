"""Small generated files in the layouts of ASER and MCNC."""

import json
import pickle
import sqlite3
from contextlib import closing
from itertools import islice, product
from random import Random

from modeling.data.mcnc import FILES
from modeling.knowledge.relations import RELATIONS

# Words, pattern, skeleton and verbs. The first three are the search results of the paper's Figure 3.
EVENTS = [
    ("i make an urgent call", "s-v-o", "i make call", "make"),
    ("he do receive a call", "s-v-o", "he receive call", "do receive"),
    ("first call have receive", "s-v", "call receive", "have receive"),
    ("he depart away", "s-v", "he depart", "depart"),
    ("he be hungry", "s-be-a", "he be hungry", "be"),
    ("he have lunch", "s-v-o", "he have lunch", "have"),
]
EDGES = [(1, 3, {"Precedence": 2.0, "Co_Occurrence": 9.0}), (0, 1, {"Result": 0.5}), (4, 5, {"Result": 3.0})]
TRIPLES = """head\trelation\ttail
PersonX signs the contract\tisBefore\tPersonX pays the café
PersonX signs the contract\txNeed\tto read it, slowly
PersonX signs the contract\txAttr\tbold
"""


def write_aser(path, version="2", events=EVENTS, edges=EDGES):
    """Either may be a generator. An edge names its events by their places."""
    columns = {
        "1.0": ["verbs", "skeleton_words_clean", "skeleton_words", "words", "pattern", "frequency"],
        "2": ["frequency", "pattern", "verbs", "skeleton_words", "words", "info"],
    }[version]
    ends = "event1_id TEXT, event2_id TEXT" if version == "1.0" else "hid TEXT, tid TEXT"

    def event_rows():
        for number, (words, pattern, skeleton, verbs) in enumerate(events):
            cells = {"words": words, "pattern": pattern, "skeleton_words": skeleton, "skeleton_words_clean": skeleton}
            cells |= {"verbs": verbs, "frequency": 2.0, "info": json.dumps({"words": words.split()}).encode()}
            yield f"{number:040x}", *(cells[column] for column in columns)

    rows = (
        (f"{n:040x}", f"{head:040x}", f"{tail:040x}", *(weights.get(name, 0.0) for name in RELATIONS))
        for n, (head, tail, weights) in enumerate(edges)
    )
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(f"CREATE TABLE Eventualities (_id PRIMARY KEY, {', '.join(columns)})")
        database.execute(f"CREATE TABLE Relations (_id PRIMARY KEY, {ends}, {' REAL, '.join(RELATIONS)} REAL)")
        database.executemany(f"INSERT INTO Eventualities VALUES ({', '.join('?' * 7)})", event_rows())
        database.executemany(f"INSERT INTO Relations VALUES ({', '.join('?' * 18)})", rows)
    return path


def write_riddles(folder, sizes=(4000, 100, 300)):
    """MCNC files in which each chain ends in an event that occurs nowhere else, and only ASER says what follows it."""
    random, endings, usual = Random(0), ["win", "lose", "sleep", "sing", "swim"], ["walk", "talk", "wait", "be+ready"]
    known = [(f"he {verb}", "s-v", f"he {verb}", verb) for verb in (*endings, "walk", "rest")]
    edges = [(5, 6, {"Conjunction": 1.0})]
    cues = iter(random.sample(list(product(*([f"{part}{n}" for n in range(17)] for part in "svo"))), sum(sizes)))
    folder.mkdir()
    for name, size in zip(FILES.values(), sizes, strict=True):
        items = []
        for subject, verb, thing in islice(cues, size):
            options, answer, words = random.sample(endings, 5), random.randrange(5), f"{subject} {verb} {thing}"
            edges.append((len(known), endings.index(options[answer]), {"Precedence": 1.0}))
            known.append((words, "s-v-o", words, verb))
            chain = ["walk", *random.choices(usual, k=6)]
            context, candidates = ([(v, v, "subj", "he", None, None) for v in part] for part in (chain, options))
            items.append(([*context, (verb, verb, "subj", subject, thing, None)], candidates, answer))
        (folder / name).write_bytes(pickle.dumps(items, protocol=3))
    return write_aser(folder / "KG.db", "1.0", known, edges)
