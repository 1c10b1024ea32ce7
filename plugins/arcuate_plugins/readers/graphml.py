"""GraphML."""

from contextlib import suppress
from pathlib import Path
from typing import Any
from xml.parsers import expat

from arcuate import ArcuateError, Contents, Reader
from arcuate_plugins.files.failing import reading
from arcuate_plugins.files.folding import Columns, read_folded
from arcuate_plugins.files.graphs import MAX_DEPTH, Graph
from arcuate_plugins.files.text import read_bytes, with_gzip

_NUMBERS = {"int": int, "long": int, "float": float, "double": float}
_EDGE = r"(?s)<edge\s[^>]*?(?:/>|>.*?(?:</edge\s*>|\Z)|\Z)"
_LETTER = r"[ !#-%(-;=?-~]"  # Printable ASCII that means nothing to XML.
_VALUES = rf'\s(?:id|source|target)="((?! ){_LETTER}++)"|>((?! ){_LETTER}++)<'


class Graphml(Reader):
    """A graph in GraphML, gzipped or not. Entities are refused, and nothing is fetched."""

    suffixes = with_gzip(".graphml", ".xml")

    weight: str | None = None
    """The edge attribute to read; by default `weight`, `number_of_fibers` or the only number."""

    def read(self, path: Path) -> Contents:
        # NetworkX refuses real files whose `int` attributes hold decimals, and igraph silently
        # merges nodes of one id, invents those that are lacking, and drops hyperedges.
        raw = read_bytes(path).decode("latin-1")  # Byte for byte: the parser does the decoding.
        return read_folded(self._contents, raw, _EDGE, _VALUES, _LETTER)

    def _contents(self, raw: str, folded: Columns) -> Contents:
        handler, parser = _Handler(), expat.ParserCreate(namespace_separator=" ")
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = handler.start, handler.end
        parser.CharacterDataHandler, parser.EntityDeclHandler = handler.text.append, _refuse_entity
        handler.graph.folded = folded
        with reading("GraphML", expat.ExpatError, LookupError, ValueError):
            parser.Parse(raw.encode("latin-1"), True)
        return handler.graph.contents(self.weight)


def _refuse_entity(name: str, *_: Any) -> None:
    cause = f"it declares the entity `{name}`, which can expand without limit or read other files."
    raise ArcuateError("the file was not loaded.", cause, "remove its DOCTYPE.")


class _Handler:
    def __init__(self) -> None:
        self.graph, self.text = Graph(), list[str]()
        self._open: list[tuple[str, dict[str, str]]] = []
        self._keys: dict[str, dict[str, str]] = {}
        self._defaults: dict[str, dict[str, Any]] = {"node": {}, "edge": {}}
        self._data: dict[str, Any] = {}
        self._directed: list[bool | None] = []

    def start(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(" ")[2]
        if not self._open and tag != "graphml":
            raise ValueError(f"it starts with <{tag}>")
        if len(self._open) > MAX_DEPTH:
            raise ValueError(f"its elements nest more than {MAX_DEPTH} deep")
        if tag == "hyperedge" or (tag == "graph" and self._directed):
            cause = "it holds hyperedges, or more than one graph."
            raise ArcuateError("this is not one network.", cause, "save a plain graph per file.")
        self._open.append((tag, attributes))
        self.text.clear()
        if tag == "graph":
            declared = attributes.get("edgedefault")
            self._directed.append(declared == "directed" if declared else None)
        elif tag == "key":
            self._keys[attributes["id"]] = attributes
        elif tag in self._defaults:
            self._data = dict(self._defaults[tag])

    def end(self, _: str) -> None:
        tag, attributes = self._open.pop()
        if tag == "data":
            name, value = self._value(attributes["key"])
            if self._open[-1][0] in self._defaults and value != "":
                self._data[name] = value
            elif name == "values":
                self.graph.values = value
        elif tag == "default":
            key = self._open[-1][1]
            for owner, defaults in self._defaults.items():
                if key.get("for", "all") in (owner, "all"):
                    defaults.update([self._value(key["id"])])
        elif tag == "node":
            self.graph.add_node(attributes["id"], self._data)
        elif tag == "edge":
            own = attributes.get("directed")
            directed = own in ("true", "1") if own else self._directed[0]
            self.graph.add_edge(attributes["source"], attributes["target"], self._data, directed)
        self.text.clear()

    def _value(self, key: str) -> tuple[str, Any]:
        declared, text = self._keys.get(key, {}), "".join(self.text).strip()
        name = declared.get("attr.name", key)
        if number := _NUMBERS.get(declared.get("attr.type", "")):
            with suppress(ValueError):
                return name, number(text)
        return name, text
