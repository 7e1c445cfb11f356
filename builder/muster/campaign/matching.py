"""The cheapest way to put everyone in pairs: Edmonds' blossom method, in whole numbers.

Each vertex has a price, and a pair may be used only when its two prices add up to its cost. From one
unpaired vertex a tree of such pairs is grown, and prices are moved until it reaches another. An odd ring
in the tree is treated as one vertex, a blossom. NetworkX does the same in a 2 MB download; the tests
compare the two.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from typing import NamedTuple

OUTER, INNER, OUTSIDE = 1, -1, 0  # A blossom's place in the tree, which is also the way its prices move.


class Edge(NamedTuple):
    near: int
    far: int

    def turned(self) -> "Edge":
        return Edge(self.far, self.near)


@dataclass(eq=False)
class _Blossom:
    vertices: list[int]
    ring: list["_Blossom"] = field(default_factory=list)  # Empty for a lone vertex.
    links: list[Edge] = field(default_factory=list)  # From each blossom of the ring to the next.
    price: int = 0  # Its share in the price of each of its vertices.
    place: int = OUTSIDE
    paired: Edge | None = None
    entry: Edge | None = None  # For an inner blossom: its edge toward the root.

    def position_of(self, vertex: int) -> int:
        return next(number for number, part in enumerate(self.ring) if vertex in part.vertices)


def cheapest_pairs(costs: Sequence[Sequence[int]]) -> list[tuple[int, int]]:
    """`costs` is symmetric, never negative and of even size. Each pair has its lower number first."""
    if len(costs) % 2:
        raise ValueError("an odd number cannot be paired")
    return _Search(costs).pairs()


class _Search:
    def __init__(self, costs: Sequence[Sequence[int]]) -> None:
        self.costs = [[2 * cost for cost in row] for row in costs]  # Doubled, so that halves stay whole.
        self.prices = [0] * len(costs)
        self.top = [_Blossom([vertex]) for vertex in range(len(costs))]  # Each vertex's outermost blossom.
        self.clock = 0  # How far prices have moved.
        self.waiting: list[tuple[int, int, int]] = []  # Edges from outer vertices, by when they open.
        self.deadline: int | None = None  # When the first edge to an unpaired vertex opens.

    def pairs(self) -> list[tuple[int, int]]:
        for vertex in range(len(self.top)):
            if self.top[vertex].paired is None:
                self._pair_off(self.top[vertex])
        while rings := [blossom for blossom in self._blossoms() if blossom.ring]:
            for blossom in rings:
                self._dissolve(blossom)
        edges = (blossom.paired for blossom in self.top if blossom.paired)
        return [(edge.near, edge.far) for edge in edges if edge.near < edge.far]

    def _blossoms(self) -> list[_Blossom]:
        return list(dict.fromkeys(self.top))

    def _pair_off(self, root: _Blossom) -> None:
        self.waiting.clear()
        self.deadline = None
        for blossom in self._blossoms():
            blossom.place = OUTSIDE
        self._make_outer(root)
        while True:
            edge = self._next_open_edge()
            reached = self.top[edge.far]
            if reached.place == OUTER:
                self._shrink(edge)
            elif reached.paired:
                reached.place, reached.entry = INNER, edge.turned()
                self._make_outer(self.top[reached.paired.far])
            else:
                self._swap_along_tree(edge)
                return

    def _make_outer(self, blossom: _Blossom) -> None:
        blossom.place = OUTER
        self._watch(blossom.vertices, range(len(self.top)))

    def _watch(self, outer: Sequence[int], others: Sequence[int]) -> None:
        for near in outer:
            for far in others:
                opening = self._opening(near, far)
                if opening is None or (self.deadline is not None and opening >= self.deadline):
                    continue
                heappush(self.waiting, (opening, near, far))
                if self.top[far].place == OUTSIDE and self.top[far].paired is None:
                    self.deadline = opening

    def _opening(self, near: int, far: int) -> int | None:
        """When an edge from an outer vertex can be used, if prices go on moving as they do."""
        reached = self.top[far]
        if reached is self.top[near] or reached.place == INNER:
            return None
        slack = self.costs[near][far] - self.prices[near] - self.prices[far]
        return self.clock + (slack // 2 if reached.place == OUTER else slack)

    def _next_open_edge(self) -> Edge:
        while True:
            opening, near, far = self.waiting[0]
            if self._opening(near, far) != opening:  # Its far end has changed place since.
                heappop(self.waiting)
                continue
            if opening == self.clock:
                return Edge(near, far)
            inner = [blossom for blossom in self._blossoms() if blossom.place == INNER and blossom.ring]
            weakest = min(inner, key=lambda blossom: blossom.price, default=None)
            if weakest and self.clock + weakest.price < opening:
                self._move_prices(weakest.price)
                self._open_up(weakest)
            else:
                self._move_prices(opening - self.clock)
                return Edge(near, far)

    def _move_prices(self, step: int) -> None:
        self.clock += step
        for blossom in self._blossoms():
            blossom.price += step * blossom.place
            for vertex in blossom.vertices:
                self.prices[vertex] += step * blossom.place

    def _join(self, edge: Edge) -> None:
        self.top[edge.near].paired, self.top[edge.far].paired = edge, edge.turned()

    def _swap_along_tree(self, edge: Edge) -> None:
        """From the new pair back to the root, used and unused edges change places."""
        while broken := self.top[edge.near].paired:
            entry = self.top[broken.far].entry
            assert entry
            self._join(edge)
            edge = entry.turned()
        self._join(edge)

    def _way_to_root(self, vertex: int) -> list[Edge]:
        way = []
        blossom = self.top[vertex]
        while edge := (blossom.paired if blossom.place == OUTER else blossom.entry):
            way.append(edge)
            blossom = self.top[edge.far]
        return way

    def _shrink(self, edge: Edge) -> None:
        """The edge joins two branches of the tree, which close an odd ring."""
        down, up = self._way_to_root(edge.near), self._way_to_root(edge.far)
        while down and up and down[-1] == up[-1]:
            down.pop()
            up.pop()
        links = [*(each.turned() for each in reversed(down)), edge, *up]
        ring = [self.top[link.near] for link in links]
        vertices = [vertex for part in ring for vertex in part.vertices]
        blossom = _Blossom(vertices, ring, links, place=OUTER, paired=ring[0].paired)
        for vertex in vertices:
            self.top[vertex] = blossom
        were_inner = [vertex for part in ring if part.place == INNER for vertex in part.vertices]
        self._watch(were_inner, range(len(self.top)))

    def _dissolve(self, blossom: _Blossom) -> None:
        """The ring is turned to start at the part that is paired outside, and the others pair up."""
        assert blossom.paired
        start = blossom.position_of(blossom.paired.near)
        blossom.ring = blossom.ring[start:] + blossom.ring[:start]
        blossom.links = blossom.links[start:] + blossom.links[:start]
        for part in blossom.ring:
            part.place = OUTSIDE
            for vertex in part.vertices:
                self.top[vertex] = part
        blossom.ring[0].paired = blossom.paired
        for link in blossom.links[1::2]:
            self._join(link)

    def _open_up(self, blossom: _Blossom) -> None:
        """An inner blossom's price is spent. The tree keeps the even way round its ring."""
        assert blossom.entry
        self._dissolve(blossom)
        entered = blossom.position_of(blossom.entry.near)
        backward = [link.turned() for link in reversed(blossom.links[:entered])]
        way = blossom.links[entered:] if entered % 2 else backward
        for entry in (blossom.entry, *(link.turned() for link in way[1::2])):
            self.top[entry.near].place, self.top[entry.near].entry = INNER, entry
        for link in way[::2]:
            self._make_outer(self.top[link.far])
        outer = [vertex for vertex, top in enumerate(self.top) if top.place == OUTER]
        self._watch(outer, [vertex for vertex in blossom.vertices if self.top[vertex].place == OUTSIDE])
