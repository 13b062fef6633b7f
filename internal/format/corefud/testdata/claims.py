"""Prints what Udapi takes a document to say, in the words of claimsOf in udapi_test.go."""

import json

from udapi.core.coref import CorefEntity, CorefMention
from udapi.core.document import Document


def report(doc: Document) -> None:
    nodes = [node for tree in doc.trees for node in tree.descendants_and_empty]
    places = {node: place for place, node in enumerate(nodes)}

    def words(mention: CorefMention) -> str:
        return " ".join(str(place) for place in sorted(places[word] for word in mention.words))

    def members(entity: CorefEntity) -> list[str]:
        return sorted(words(mention) for mention in entity.mentions)

    claims = []
    for entity in doc.coref_entities:
        own = members(entity)
        claims.append("entity " + "|".join(own))
        claims += [f"split {members(part)[0]} < {own[0]}" for part in entity.split_ante]
        claims += [f"bridge {members(link.target)[0]} < {own[0]}" for mention in entity.mentions for link in mention.bridging]
    print(json.dumps({"File": doc.meta["loaded_from"], "Claims": claims}))
