"""Runs `hiptune tune` as a child process, follows its journal, and serves its calls of the user's functions.

The child is the hiptune program, and so are its workers. No Python code is ever started again.
"""

import json
import os
import re
import selectors
import socket
import subprocess
import tempfile
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from hiptune._program import PROGRAM

Record = dict[str, Any]

_WARNING = "hiptune: warning: "
_ERROR = "hiptune: "
_MAX_SOCKET_PATH_BYTES = 107
_SECONDS_TO_STOP = 3


class Rejected(Exception):
    """A callback raises this to fail the expression that called it. Any other exception ends the sweep."""


class Sweep:
    """One run of the tuner, with a private folder for its files. Use new_sweep() to get one."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.heading: Record = {}  #: The first record of the journal, which names the device.
        self.planned_configs: int | None = None
        #: Puts one of the tuner's messages in the terms of the Python function that was called.
        self.reword: Callable[[str], str] = str
        self.interrupted = False
        self._functions: list[Callable[..., Any]] = []
        self._messages: deque[str] = deque(maxlen=500)
        self._journal_rest = b""
        self._last_rejection: Rejected | None = None

    def register(self, function: Callable[..., Any]) -> int:
        """Returns the number by which the child can call the function."""
        self._functions.append(function)
        return len(self._functions) - 1

    def run(
        self, words: Sequence[str], on_result: Callable[[Record], None], variables: Mapping[str, str] | None = None
    ) -> None:
        """Runs `hiptune tune WORDS`, and passes on each config's record. After Ctrl-C it returns early.

        Raises ValueError if the tuner refuses the problem, and RuntimeError if it fails in another way.
        """
        with ExitStack() as stack:
            # With --resume the tuner appends to this file, which stays readable here after the tuner has removed it.
            journal = stack.enter_context(open(self.folder / "journal", "w+b", buffering=0))
            listener = stack.enter_context(socket.socket(socket.AF_UNIX))
            address = stack.enter_context(self._socket_path())
            listener.bind(address)
            stack.callback(os.unlink, address)
            listener.listen()
            child = subprocess.Popen(
                [PROGRAM, "tune", *words, f"--journal={journal.name}", "--resume"],
                env=dict(os.environ, HIPTUNE_CALLBACK_SOCKET=address, **(variables or {})),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
            )
            stack.enter_context(child)
            stack.callback(_stop, child)
            try:
                self._serve(child, listener, lambda: self._read_journal(journal, on_result))
                status = child.wait()
            except KeyboardInterrupt:
                self.interrupted = True
                return
        self._check_status(status)

    @contextmanager
    def _socket_path(self) -> Iterator[str]:
        path = str(self.folder / "socket")
        folder = os.open(self.folder, os.O_RDONLY)
        try:
            is_short = len(os.fsencode(path)) <= _MAX_SOCKET_PATH_BYTES
            yield path if is_short else f"/proc/{os.getpid()}/fd/{folder}/socket"
        finally:
            os.close(folder)

    def _serve(self, child: "subprocess.Popen[bytes]", listener: socket.socket, poll: Callable[[], None]) -> None:
        assert child.stderr is not None
        messages = child.stderr.fileno()
        with selectors.DefaultSelector() as selector, ExitStack() as connections:
            selector.register(listener, selectors.EVENT_READ)
            selector.register(messages, selectors.EVENT_READ, bytearray())
            while messages in selector.get_map():
                for key, _ in selector.select(timeout=0.1):
                    if key.fileobj is listener:
                        selector.register(
                            connections.enter_context(listener.accept()[0]), selectors.EVENT_READ, bytearray()
                        )
                        continue
                    lines = _read_lines(key.fd, key.data)
                    if lines is None:
                        selector.unregister(key.fileobj)
                    for line in lines or ():
                        if isinstance(key.fileobj, socket.socket):
                            self._answer(key.fileobj, json.loads(line))
                        else:
                            self._take_message(line)
                poll()

    def _answer(self, connection: socket.socket, request: list[Any]) -> None:
        try:
            reply = {"result": self._functions[request[0]](*request[1:])}
        except Rejected as rejection:
            self._last_rejection = rejection
            reply = {"failure": "usage", "message": str(rejection)}
        # A worker that has run out of time was killed while it waited.
        with suppress(ConnectionError):
            connection.sendall(json.dumps(reply).encode() + b"\n", socket.MSG_NOSIGNAL)

    def _take_message(self, line: str) -> None:
        if line.startswith(_WARNING):
            # The callers raise an error if no config has passed.
            if not line.endswith("no config passed"):
                warnings.warn(f"hiptune: {self.reword(line.removeprefix(_WARNING))}", RuntimeWarning, stacklevel=1)
        elif found := re.search(r"(?: has|^Up to) (\d[\d,]*) (?:valid configs, of|configs will be)", line):
            count = int(found[1].replace(",", ""))
            self.planned_configs = min(count, self.planned_configs or count)
        else:
            self.interrupted |= line.startswith("Interrupted.")
            self._messages.append(line)

    def _read_journal(self, journal: BinaryIO, on_result: Callable[[Record], None]) -> None:
        # A record starts with a newline, so only parsing shows whether the last one is complete.
        lines = (self._journal_rest + journal.read()).split(b"\n")
        self._journal_rest = b""
        for line in filter(None, lines):
            try:
                record = json.loads(line)
            except ValueError:
                self._journal_rest = line
                continue
            if "cfg" in record:
                on_result(record)
            else:
                self.heading = record

    def _check_status(self, status: int) -> None:
        lines = list(self._messages)
        first = next((i for i, line in enumerate(lines) if line.startswith(_ERROR)), None)
        # A status of 1 with no error means that no config passed, which the caller sees from the records.
        if self.interrupted or status == 0 or (status == 1 and first is None):
            return
        if first is None:
            raise RuntimeError("\n".join([f"the tuner ended with status {status}", *lines[-10:]]))
        message = "\n".join(lines[first:]).removeprefix(_ERROR)
        rejection = self._last_rejection
        cause = rejection.__cause__ if rejection is not None and str(rejection) in message else None
        raise (ValueError if status == 2 else RuntimeError)(self.reword(message)) from cause


def _read_lines(descriptor: int, rest: bytearray) -> list[str] | None:
    """Returns the lines that one read completes, or None at the end. `rest` keeps the start of the next line."""
    try:
        data = os.read(descriptor, 1 << 16)
    except ConnectionError:
        return None
    *lines, rest[:] = (rest + data).split(b"\n")
    return [line.decode(errors="replace") for line in lines] if data else None


def _stop(child: "subprocess.Popen[bytes]") -> None:
    # The child may have had the terminal's SIGINT already, and a second one would kill it before it has cleaned up.
    child.terminate()
    try:
        child.wait(_SECONDS_TO_STOP)
    except (subprocess.TimeoutExpired, KeyboardInterrupt):
        child.kill()
        child.wait()


def output_of(*words: "str | Path") -> str:
    """Runs a short command of the hiptune program, and returns what it prints."""
    ended = subprocess.run([PROGRAM, *words], capture_output=True, text=True, errors="replace", check=False)
    if ended.returncode != 0:
        raise (ValueError if ended.returncode == 2 else RuntimeError)(ended.stderr.strip())
    return ended.stdout


@contextmanager
def new_sweep() -> Iterator[Sweep]:
    with tempfile.TemporaryDirectory(prefix="sweep-") as folder:
        yield Sweep(Path(folder))
