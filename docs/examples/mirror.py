"""A bot that mirrors the left half of a room onto its right half, as people draw.

Usage: mirror.py HOST PORT ROOM. It needs the modules that protoc makes of Hanji's schemas.
"""

import random
import socket
import sys
from collections.abc import Iterator, Sequence
from typing import BinaryIO

from canvas_pb2 import Cell, Diff, Size, Stencil
from command_pb2 import VERB_PUT, Command
from log_pb2 import Batch
from wire_pb2 import ClientMessage, Commands, Hello, ServerMessage, Snapshot

TILE = 64
MOST_UNSETTLED = 16_384
Write = tuple[int, int, Cell]


def stencil_writes(stencil: Stencil, palette: Sequence[Cell], size: Size) -> Iterator[Write]:
    left, top = TILE * stencil.column, TILE * stencil.row
    mask = int.from_bytes(stencil.mask, "little")
    places = ((left + bit % TILE, top + bit // TILE) for bit in range(TILE * TILE)
              if not mask or mask >> bit & 1)
    if not mask:
        places = ((x, y) for x, y in places if x < size.width and y < size.height)
    for count, index in zip(stencil.runs[::2], stencil.runs[1::2]):
        for _ in range(count):
            yield *next(places), palette[index]


class Room:
    """Turns snapshots and batches into the cells that they write."""

    def __init__(self) -> None:
        self.size = Size()

    def snapshot_writes(self, snapshot: Snapshot) -> Iterator[Write]:
        self.size = snapshot.picture.size
        for stencil in snapshot.picture.stencils:
            yield from stencil_writes(stencil, snapshot.picture.palette, self.size)

    def diff_writes(self, diff: Diff, palette: Sequence[Cell]) -> Iterator[Write]:
        if diff.HasField("size"):
            self.size = diff.size
        for start in range(0, len(diff.fills), 5):
            left, top, width, height, index = diff.fills[start:start + 5]
            for y in range(top, top + height):
                yield from ((x, y, palette[index]) for x in range(left, left + width))
        for stencil in diff.stencils:
            yield from stencil_writes(stencil, palette, self.size)

    def batch_writes(self, batch: Batch) -> Iterator[Write]:
        details, dots = iter(batch.details), zip(batch.dot_xs, batch.dot_ys, batch.dot_cells)
        x = y = 0
        for verb in batch.dot_verbs:
            if verb == 0:
                yield from self.diff_writes(next(details).diff, batch.palette)
            else:
                right, down, index = next(dots)
                x, y = x + right, y + down
                yield x, y, batch.palette[index]

    def reflections(self, message: ServerMessage) -> Iterator[Command]:
        """A message of another kind has an empty snapshot and an empty batch."""
        writes = (self.snapshot_writes(message.snapshot) if message.HasField("snapshot")
                  else self.batch_writes(Batch.FromString(message.batch.batch)))
        for x, y, cell in writes:
            if x < self.size.width // 2 and cell.part == Cell.WHOLE:
                yield Command(verb=VERB_PUT, numbers=[self.size.width - 1 - x, y],
                              text=cell.glyph, pen=cell.style)


def send(connection: socket.socket, message: ClientMessage) -> None:
    payload = message.SerializeToString()
    connection.sendall(len(payload).to_bytes(4, "big") + payload)


def receive(stream: BinaryIO) -> Iterator[ServerMessage]:
    while header := stream.read(4):
        yield ServerMessage.FromString(stream.read(int.from_bytes(header, "big")))


def main(host: str, port: str, name: str) -> None:
    connection = socket.create_connection((host, int(port)))
    hello = Hello(version=1, room=name, name="mirror", client_id=random.randrange(1, 2**64))
    send(connection, ClientMessage(hello=hello))
    room, sent, settled = Room(), 0, 0
    waiting: list[Command] = []
    for message in receive(connection.makefile("rb")):
        if message.HasField("failure"):
            sys.exit(f"mirror: {message.failure.reason}")
        settled = max(settled, message.outcome.settled)
        for refusal in message.outcome.refusals:
            print(f"mirror: {refusal.reason}", file=sys.stderr)
        waiting += room.reflections(message)
        if commands := waiting[:MOST_UNSETTLED - (sent - settled)]:
            del waiting[:len(commands)]
            for command in commands:
                command.step = sent + 1
            send(connection, ClientMessage(
                commands=Commands(first_counter=sent + 1, commands=commands, settled=settled)))
            sent += len(commands)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
