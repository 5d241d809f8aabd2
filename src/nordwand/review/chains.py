"""A compound with all its mentions: Eigernordwand ← die Nordwand ← diese Wand."""

from typing import NamedTuple

from nordwand.report import DocumentRecord, LinkRecord, Word


class Chain(NamedTuple):
    """`id` is its first word's."""

    id: str
    links: list[LinkRecord]

    @property
    def first(self) -> Word:
        return self.links[0].antecedent

    @property
    def words(self) -> list[Word]:
        return [self.first, *(link.mention for link in self.links)]


def id_of(document: int, word: Word) -> str:
    """Made of the place in the source, so that no revision changes it."""
    return f"{document}.{word.segment}.{word.span.start}"


def chains_of(document: int, record: DocumentRecord) -> list[Chain]:
    """In reading order. `document` is the record's number in its file."""
    owners: dict[str, Chain] = {}
    for link in record.links:
        earlier = id_of(document, link.antecedent)
        chain = owners.setdefault(earlier, Chain(earlier, []))
        chain.links.append(link)
        owners[id_of(document, link.mention)] = chain
    chains = (chain for word, chain in owners.items() if word == chain.id)
    return sorted(chains, key=lambda chain: (chain.first.segment, chain.first.span))
