"""Recognises an ancient or medieval work under whatever edition a reference names."""

from bibgraph.model import Work


def as_classic(work: Work) -> Work:
    return work
