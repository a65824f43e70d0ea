"""A small maze router for the centre of the board: two layers, a 1.27 mm grid, 45° bends.

On this grid a 0.5 mm track clears a 1.6 mm pad on the next node by 0.22 mm, so owning nodes is
all the clearance checking there is. KiCad's DRC has the last word. Costs are integers and ties
are broken by position, so the result never varies.
"""

import heapq
import math
from collections import defaultdict
from itertools import product

from .. import KitError
from ..geometry import Frame, Point, corners, distance_to_segment
from ..header import RAILS
from .circuit import GRID, PI_CORNER, Component
from .copper import BACK, FRONT, HOLES, THIN, Copper
from .packages import MPR121
from .rim import PORT_ROW, Port

Node = tuple[int, int, int]  # column, row, layer
Offset = tuple[int, int]

STEPS = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]
STRAIGHT, DIAGONAL, BEND, VIA = 10, 14, 8, 120
WRONG_SIDE = 6  # pad tracks belong on the back and all else on the front
BESIDE_PAD_TRACK = 25  # anything else that runs along one couples noise into it
NOBODY = "-"
# The touch chips get their own way back to the header, which no LED or speaker current shares.
TOUCH_GROUND = "touch ground"


def _cell(point: Point) -> Offset:
    return round(point[0] / GRID), round(point[1] / GRID)


def _point(node: Node) -> Point:
    return round(node[0] * GRID, 4), round(node[1] * GRID, 4)


def _is_pad_net(net: str) -> bool:
    return net.startswith("PAD_")


def route(components: list[Component], ports: list[Port], copper: Copper) -> None:
    grid = _Grid(copper)
    terminals: dict[str, list[list[Node]]] = defaultdict(list)
    grid.add_noise(PI_CORNER, (0, 0, 65, 56))
    for component in components:
        if component.package is not MPR121:
            grid.add_noise(component.frame, component.package.body)
        for _, at, net in component.pins():
            net = TOUCH_GROUND if net == "GND" and component.package is MPR121 else net
            nodes = grid.add_pin(at, net or NOBODY)
            if net:
                terminals[net].append(nodes)
    for net, layer, at in ports:
        node = (*_cell(at), layer)
        grid.owner[node] = net
        terminals[net].append([node])
    touch_ground = terminals.pop(TOUCH_GROUND)
    for net in sorted(terminals, key=lambda net: (not _is_pad_net(net), net not in RAILS)):
        grid.join(net, terminals[net])
    header_pin = terminals["GND"][1]
    grid.owner.update(dict.fromkeys(header_pin, TOUCH_GROUND))
    grid.join(TOUCH_GROUND, [header_pin, *touch_ground])


class _Grid:
    def __init__(self, copper: Copper) -> None:
        self.copper = copper
        self.owner: dict[Node, str] = {}
        self.pins: set[Offset] = set()
        self.noisy: set[Offset] = set()
        limit = (PORT_ROW + 1.5) / GRID
        span = range(-int(limit), int(limit) + 1)
        self.cells = {(x, y) for x in span for y in span if abs(x) + abs(y) <= limit * math.sqrt(2)}
        for at, drill in HOLES:  # room for a screw's head
            self.cells -= set(self._near(at, at, drill / 2 + 2.4))
        for track in copper.tracks:
            if min(math.hypot(*track.start), math.hypot(*track.end)) < PORT_ROW + 10:
                for cell in self._near(track.start, track.end, track.width / 2 + 0.9):
                    self.owner[*cell, track.layer] = track.net

    def _near(self, start: Point, end: Point, reach: float) -> list[Offset]:
        (left, right), (low, high) = map(sorted, zip(_cell(start), _cell(end), strict=True))
        around = [(x, y) for x in range(left - 4, right + 5) for y in range(low - 4, high + 5)]
        return [c for c in around if distance_to_segment(_point((*c, 0)), start, end) < reach]

    def add_noise(self, frame: Frame, body: tuple[float, float, float, float]) -> None:
        """Keeps pad tracks out from under a part that switches current."""
        columns, rows = zip(*(_cell(frame(*at)) for at in corners(*body)), strict=True)
        self.noisy |= set(
            product(range(min(columns) - 2, max(columns) + 3), range(min(rows) - 2, max(rows) + 3))
        )

    def add_pin(self, at: Point, net: str) -> list[Node]:
        self.pins.add(_cell(at))
        nodes = [(*_cell(at), layer) for layer in (FRONT, BACK)]
        self.owner.update(dict.fromkeys(nodes, net))
        return nodes

    def join(self, net: str, terminals: list[list[Node]]) -> None:
        joined, *waiting = terminals
        while waiting:
            nearest = min(waiting, key=lambda t: min(math.dist(t[0], node) for node in joined))
            waiting.remove(nearest)
            path = self._search(net, joined, nearest)
            self._lay(net, path)
            joined = joined + path + nearest

    def _search(self, net: str, sources: list[Node], targets: list[Node]) -> list[Node]:
        def remaining(node: Node) -> int:
            near, far = sorted((abs(node[0] - targets[0][0]), abs(node[1] - targets[0][1])))
            return near * DIAGONAL + (far - near) * STRAIGHT

        queue = [(remaining(node), 0, node, node) for node in sources]
        heapq.heapify(queue)
        came_from: dict[Node, Node] = {}
        while queue:
            _, cost, node, previous = heapq.heappop(queue)
            if node in came_from:
                continue
            came_from[node] = previous
            if node in targets:
                path = [node]
                while came_from[path[-1]] != path[-1]:
                    path.append(came_from[path[-1]])
                return path
            for onward, price in self._moves(net, previous, node, came_from):
                total = cost + price
                heapq.heappush(queue, (total + remaining(onward), total, onward, node))
        raise KitError(f"No room on the board for net {net}. Move a part in board/circuit.py.")

    def _moves(
        self, net: str, previous: Node, node: Node, seen: dict[Node, Node]
    ) -> list[tuple[Node, int]]:
        x, y, layer = node
        heading = x - previous[0], y - previous[1]
        moves = []
        for dx, dy in STEPS:
            onward = x + dx, y + dy, layer
            sharp = heading != (0, 0) and dx * heading[0] + dy * heading[1] <= 0
            if sharp or onward in seen or not self._is_free(net, onward):
                continue
            if dx and dy and self._is_pinched(net, (x + dx, y, layer), (x, y + dy, layer)):
                continue
            price = DIAGONAL if dx and dy else STRAIGHT
            price += BEND * (heading not in ((0, 0), (dx, dy)))
            price += WRONG_SIDE * (_is_pad_net(net) != (layer == BACK))
            moves.append((onward, price + BESIDE_PAD_TRACK * self._crowding(net, onward)))
        other_side = x, y, 1 - layer
        by_a_pin = any((x + dx, y + dy) in self.pins for dx, dy in [(0, 0), *STEPS[::2]])
        if not by_a_pin and self._is_free(net, other_side):
            moves.append((other_side, VIA))
        return moves

    def _is_free(self, net: str, node: Node) -> bool:
        if _is_pad_net(net) and node[:2] in self.noisy:
            return False
        return node[:2] in self.cells and self.owner.get(node, net) == net

    def _is_pinched(self, net: str, *beside: Node) -> bool:
        """A diagonal may neither graze another net's pin nor cut between two of its nodes."""
        foreign = [node for node in beside if self.owner.get(node, net) != net]
        return len(foreign) == 2 or any(node[:2] in self.pins for node in foreign)

    def _crowding(self, net: str, node: Node) -> int:
        x, y, layer = node
        around = [(x + dx, y + dy, layer) for dx, dy in STEPS[::2]] + [(x, y, 1 - layer)]
        others = [self.owner.get(neighbour, net) for neighbour in around]
        return sum(other != net and _is_pad_net(other) != _is_pad_net(net) for other in others)

    def _lay(self, net: str, path: list[Node]) -> None:
        self.owner.update(dict.fromkeys(path, net))
        net = "GND" if net == TOUCH_GROUND else net
        width = THIN if _is_pad_net(net) else 0.5 if net in RAILS else 0.25
        start = path[0]
        for previous, node, onward in zip(path, path[1:], [*path[2:], None], strict=False):
            if node[2] != previous[2]:
                self.copper.vias.append((net, _point(node)))
                start = node
            elif onward != (2 * node[0] - previous[0], 2 * node[1] - previous[1], node[2]):
                self.copper.run(net, node[2], [_point(start), _point(node)], width)
                start = node
