"""Policies that are no Python functions: programs, and strategies that are already written out."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from typing import Self

from lexact.support.errors import InputError
from lexact.support.files import PathLike

from ..rules.game import Game
from ..rules.notation import Guess, text_of
from ..rules.position import Position
from ..trees.read import StrategyError
from ..trees.strategy import Strategy

MAX_LINE = 4096  # Bytes.
GRACE = 0.5  # Seconds in which a program may end by itself.
# Its input closes however this process ends, even by a signal that leaves no time to clean up.
WATCHDOG = 'read -r line; kill -s KILL -- "-$0"'


class NoGuess(Exception):
    """Why a policy cannot answer. The message ends a sentence that starts with the position."""


class Program:
    """A program that answers each line of JSON with a guess. It runs inside a `with` block."""

    def __init__(self, command: str) -> None:
        try:
            words = shlex.split(command, posix=os.name == "posix")
        except ValueError as error:
            raise InputError(f"Cannot read the command {command}: {error}.") from None
        if not words:
            raise InputError("`exec:` needs a command, as in `exec:python bot.py`.")
        if not (executable := shutil.which(words[0].strip('"'))):
            raise InputError(
                f"Cannot run the policy {words[0]}: it is not an executable file. "
                "Give a path such as ./bot, or start with its interpreter."
            )
        self.words = [executable, *words[1:]]
        self._command = words if os.name == "posix" else command

    def __enter__(self) -> Self:
        pipe = subprocess.PIPE
        try:  # In a session of its own, whatever it starts can be ended with it.
            self._process = subprocess.Popen(
                self._command, bufsize=0, stdin=pipe, stdout=pipe, start_new_session=True
            )
            if sys.platform != "win32":
                self._watchdog = subprocess.Popen(
                    ["/bin/sh", "-c", WATCHDOG, str(self._process.pid)],
                    stdin=pipe,
                    stderr=subprocess.DEVNULL,
                    start_new_session=True,
                )
        except OSError as error:
            raise NoGuess(f"its program did not start: {error.strerror}.") from error
        assert self._process.stdin
        assert self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        try:
            self._input.close()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(0 if failure else GRACE)
        finally:
            if sys.platform != "win32":
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(self._process.pid, signal.SIGKILL)
                with self._watchdog:
                    self._watchdog.kill()
            self._process.kill()
            self._process.wait()
            self._output.close()

    def __call__(self, position: Position) -> str | None:
        moves = [[text_of(guess), text_of(reply)] for guess, reply in position.moves]
        with suppress(OSError):  # It has closed its input, and the reading says what came of that.
            self._input.write(json.dumps({"moves": moves}).encode() + b"\n")
        line, _, rest = self._read().decode("utf-8-sig", "replace").partition("\n")
        if rest.strip():  # They would be taken for the answers to later positions.
            raise NoGuess("its program wrote more than one line. Send the rest to standard error.")
        return line.strip() or None

    def _read(self) -> bytes:
        written = b""
        while b"\n" not in written:
            if len(written) > MAX_LINE:
                raise NoGuess(f"its program wrote a line of over {MAX_LINE:,} bytes.")
            if not (more := self._output.read(MAX_LINE)):
                with suppress(subprocess.TimeoutExpired):
                    raise NoGuess(f"its program ended with status {self._process.wait(GRACE)}.")
                raise NoGuess("its program closed its output.")
            written += more
        return written


class Written:
    """A strategy, or a file of one, that is looked up by the moves so far."""

    def __init__(self, source: Strategy | PathLike, game: Game) -> None:
        self._guesses, self._fault = {}, "the strategy does not reach this position."
        try:
            if not isinstance(source, Strategy):  # Like any policy, it may play past the cap.
                source = Strategy.load(source, game.with_rules(max_guesses=None))
            self._guesses = {node.moves: node.guess for node in source.walk()}
        except StrategyError as error:
            self._fault = f"the file is not a strategy for this game. {error}"

    def __call__(self, position: Position) -> Guess:
        if position.moves not in self._guesses:
            raise NoGuess(self._fault)
        return self._guesses[position.moves]
