"""What a running command works with: its input, its answers for each source, its messages."""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import nullcontext, suppress
from typing import IO, TYPE_CHECKING, TypeVar

from pfilters.cli.options.parser import DOCUMENT_FORMATS
from pfilters.cli.progress import ProgressBar
from pfilters.cli.views.labels import label, printable
from pfilters.core import cores
from pfilters.core.errors import InputError, UsageError, located
from pfilters.core.frames import Frames
from pfilters.core.result import Columns, Result, Source, original_of
from pfilters.core.text import Text
from pfilters.formats.blocks import Block, read_blocks
from pfilters.formats.frames_table import read_frames
from pfilters.formats.text_table import read_texts, read_word_lists
from pfilters.formats.tsv import Table, TableWriter
from pfilters.stats.spacing import SPACED_OUT, is_spaced_out

if TYPE_CHECKING:
    from rich.console import RenderableType

T = TypeVar("T")
R = TypeVar("R")
Letters = TypeVar("Letters", Text, Frames)
View = Callable[[Columns], "RenderableType"]


def file_name(path: str) -> str:
    return "stdin" if path == "-" else path


class Job:
    def __init__(self, command: str, files: Sequence[str], output_format: str | None) -> None:
        self.command = command
        self.files = list(files) or ["-"]
        self.rich = output_format == "table" if output_format else sys.stdout.isatty()
        self.arguments: Sequence[str] = ()  # as they were typed
        self.status = 0
        self.needs_neighbours = True  # a command that does not sets NEEDS_NEIGHBOURS = False in its module
        self.writer = TableWriter(self.write)
        self.failure_row: Columns | None = None  # written for a source that fails, so that the next stage fails too
        self._failed: dict[Source, None] = {}
        if output_format in DOCUMENT_FORMATS:
            from pfilters.formats.documents import DocumentWriter

            self.writer = DocumentWriter(self.write, output_format)
        self.source: Source = None  # the one being answered
        self._bar = ProgressBar()
        self._held: list[str] | None = None  # messages that wait for their source's turn
        self._share = 0.0, 1.0  # the part of all the work that the current source is

    def blocks(self, path: str, encoding: str | None = None) -> Iterator[Block]:
        """A file's decoded text; `-` is stdin."""
        if path == "-" and sys.stdin.isatty():
            self.say("waiting for input from the keyboard; end it with Ctrl-D, or see --help")
        try:
            with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as stream:
                size = _file_size(stream)
                for block in read_blocks(stream, file_name(path), encoding):
                    yield block
                    # In a pipeline only the stage that reads the raw text draws a bar, so that bars do not mix.
                    if size or self.command == "normalize":
                        description = f"{self.command}: line {block.line:,} of {printable(file_name(path))}"
                        self._bar.show(description, stream.tell() / size if size else None)
        except OSError as error:
            raise InputError(f"{file_name(path)}: {error.strerror}") from None
        self._bar.clear()

    def table(self, path: str) -> Table:
        return Table(self.blocks(path), file_name(path))

    def tables(self, paths: Sequence[str] | None = None) -> Iterator[Table]:
        """The tables at these paths, or the command's own input."""
        first = None
        for table in map(self.table, paths or self.files):
            first = first or table
            if table.columns and table.has("source") != first.has("source"):
                cause = f"only one of this table and {first.file} has a source column"
                raise located(table.file, table.line, f"{cause}; make both with normalize --per-file, or neither")
            yield table

    def texts(self, paths: Sequence[str] | None = None, first: int | None = None) -> dict[Source, Text]:
        return self._usable(read_texts(self.tables(paths), self.fail, first), paths)

    def word_lists(self, paths: Sequence[str] | None = None) -> dict[Source, Text]:
        return self._usable(read_word_lists(self.tables(paths), self.fail), paths)

    def frames(self, paths: Sequence[str] | None = None) -> dict[Source, Frames]:
        return self._usable(read_frames(self.tables(paths), self.fail), paths)

    def _usable(self, inputs: dict[Source, Letters], paths: Sequence[str] | None) -> dict[Source, Letters]:
        return self.without_spaced_out(self.some(inputs, paths), f"{file_name(paths[0])}: " if paths else "")

    def without_spaced_out(self, inputs: dict[Source, Letters], place: str = "") -> dict[Source, Letters]:
        """Sources with a space after every letter fail or, where neighbours do not matter, get the advice alone."""
        for source in [source for source, text in inputs.items() if is_spaced_out(text)]:
            if not self.needs_neighbours:
                self.say(place + SPACED_OUT if source is None else f"{source}: {place}{SPACED_OUT}")
            elif source is None:
                raise InputError(place + SPACED_OUT)
            else:
                self.fail(source, InputError(place + SPACED_OUT))
                del inputs[source]
        return inputs

    def some(
        self, inputs: dict[Source, T], paths: Sequence[str] | None = None, made_by: str = "normalize"
    ) -> dict[Source, T]:
        """Fail if the input had no rows, so that a failure upstream never becomes a quiet result."""
        if not inputs and not self.status:
            raise InputError(
                f"{file_name((paths or self.files)[0])} has no rows; this command reads the output of {made_by}"
            )
        return inputs

    def check_stdin(self, *paths: str | None) -> None:
        """`paths` are the tables that options name."""
        if paths.count("-") + ("-" in self.files) > 1:
            raise UsageError("only one of the inputs can be stdin; name a file for the other")

    def for_source(self, tables: Mapping[Source, T], path: str) -> T:
        """What an option's table has for the source being answered. A table without sources serves all."""
        for source in (
            self.source,
            original_of(self.source),
            None,
            *(tables if self.source is None and len(tables) == 1 else ()),
        ):
            if source in tables:
                return tables[source]
        raise InputError(f"{file_name(path)} has other sources; name them alike in both tables, or drop that column")

    def each(self, inputs: Mapping[Source, T], analyse: Callable[[T], object]) -> None:
        """Take every source in turn. One that fails is named on stderr, and the rest go on."""
        for number, (self.source, item) in enumerate(inputs.items()):
            self._share = number / len(inputs), 1 / len(inputs)
            self.progress(0)
            try:
                analyse(item)
            except UsageError:
                raise
            except InputError as error:
                self.fail(self.source, error)

    def in_parallel(self, inputs: Mapping[Source, T], analyse: Callable[[T], R], write: Callable[[R], object]) -> None:
        """The same on every core. `analyse` may make notes, but only `write` has any other effect."""

        def attempt(source: Source) -> tuple[list[str], R | InputError]:
            self.source, self._held, item = source, [], inputs[source]
            try:
                if isinstance(item, Text | Frames) and not item.letters:
                    raise InputError("the text has no readable letters; see normalize --inventory")
                return self._held, analyse(item)
            except InputError as error:
                return self._held, (UsageError if isinstance(error, UsageError) else InputError)(str(error))
            finally:
                self._held = None

        def finish(source: Source) -> None:
            (messages, answer), self.source = next(attempts), source
            for message in messages:
                self.say(message)
            if isinstance(answer, InputError):
                raise answer
            write(answer)

        attempts = cores.on_all_cores(attempt, list(inputs), warm_up=True)
        self.each({source: source for source in inputs}, finish)
        next(attempts, None)  # ends the workers

    def answer(
        self,
        inputs: Mapping[Source, T],
        analyse: Callable[[T], Result | Columns],
        view: View | None = None,
        digits: int = 6,
    ) -> None:
        """Write each source's table: as TSV or, on a terminal, through `view`."""
        single_rows: dict[str, list[object]] = {}

        def table(item: T) -> Columns:
            found = analyse(item)
            return found.to_table() if isinstance(found, Result) else found

        def respond(columns: Columns) -> None:
            if not self.rich:
                self.writer.write(columns, self.source, digits)
            elif view is None and len(inputs) > 1 and set(map(len, columns.values())) == {1}:
                for name, column in {"source": [self.source], **columns}.items():
                    single_rows.setdefault(name, []).append(column[0])
            else:
                self.show((view or _default_view)(columns), self.source)

        self.in_parallel(inputs, table, respond)
        if single_rows:
            self.show(_default_view(single_rows))

    def answer_rows(
        self, texts: Mapping[Source, Text], rewrite: Callable[[Text], list[str] | Text], column: str = "text"
    ) -> None:
        """Write a new cell for each row of each text. Rows keep their counts. A new `Text` brings its own."""
        has_counts = any(text.has_counts() for text in texts.values())

        def table(text: Text) -> Columns:
            new = rewrite(text)
            rows, counts = (new.rows(), new.row_counts) if isinstance(new, Text) else (new, text.row_counts)
            return {column: rows, **({"count": counts} if has_counts else {})}

        self.in_parallel(texts, table, lambda columns: self.writer.write(columns, self.source))

    def show(self, renderable: RenderableType, source: Source = None) -> None:
        from pfilters.cli.views.tables import console

        self._bar.clear()
        if source is not None:
            console().print(f"\n{label(source)}", style="bold underline")
        console().print(renderable)

    def write(self, text: str) -> None:
        """Write to stdout. On a terminal, nothing in the text can act as an escape sequence."""
        if sys.stdout.isatty():
            self._bar.clear()
            text = "\n".join("\t".join(map(printable, line.split("\t"))) for line in text.split("\n"))
        sys.stdout.buffer.write(text.encode(errors="replace"))
        sys.stdout.buffer.flush()

    def progress(self, fraction: float) -> None:
        """Report how much of the current source is done."""
        if not cores.is_worker:
            self._bar.show(self.command, self._share[0] + self._share[1] * fraction)

    def say(self, message: str) -> None:
        if self._held is not None:
            self._held.append(message)
            return
        self._bar.clear()
        with suppress(OSError):  # there is nowhere to report that stderr is full
            sys.stderr.write(printable(f"{self.command}: {message}") + "\n")

    def note(self, message: str) -> None:
        """Say something about the source being answered."""
        self.say(message if self.source is None else f"{self.source}: {message}")

    def fail(self, source: Source, error: Exception) -> None:
        self.status, self._failed[source] = 1, None
        self.say(
            str(error)
            if source is None or str(error).startswith((f"{source}:", f"{source},", f"{source} has "))
            else f"{source}: {error}"
        )

    def close(self) -> None:
        self._bar.clear()
        if self.failure_row and not (self.rich or sys.stdout.isatty()):
            with suppress(OSError):  # if stdout is what failed, that has been said
                self.writer.end_row()
                for source in self._failed:
                    self.writer.write(self.failure_row, source)


def _file_size(stream: IO[bytes]) -> int:
    try:
        status = os.fstat(stream.fileno())
    except OSError:
        return 0
    return status.st_size if stat.S_ISREG(status.st_mode) else 0


def _default_view(columns: Columns) -> RenderableType:
    from pfilters.cli.views.tables import letters_view, record_view, table_view

    if {"letter", "class"} <= set(columns):
        return letters_view(columns)
    return record_view(columns) if set(map(len, columns.values())) == {1} else table_view(columns)
