"""Feeds codecs in tests."""

from itertools import pairwise

from drivers.readings import Fault
from engine.inputs import Card, Spin


def feed(codec, *chunks, apart=0.0):
    return [
        reading for turn, chunk in enumerate(chunks) for reading in codec.feed(chunk, turn * apart)
    ]


def cut(data, places):
    edges = [0, *sorted(places), len(data)]
    return [data[start:end] for start, end in pairwise(edges)]


def cards(readings):
    return [reading.card for reading in readings if isinstance(reading, Card)]


def stops(readings):
    return [reading.stop for reading in readings if isinstance(reading, Spin)]


def faults(readings):
    return [reading.code for reading in readings if isinstance(reading, Fault)]
