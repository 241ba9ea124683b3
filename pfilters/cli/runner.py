"""Running a command: its options, its one-line errors and its exit status."""

from collections.abc import Sequence
from types import ModuleType

from pfilters.cli.job import Job
from pfilters.cli.options.parser import build_parser
from pfilters.core.errors import InputError, UsageError


def run_command(name: str, module: ModuleType, arguments: Sequence[str]) -> int:
    parser = build_parser(name, module)
    parser.usage = ""  # or else argparse lays it out before it parses, though only --help shows it
    args = parser.parse_intermixed_args(parser.with_values_attached(arguments))
    job = Job(name, getattr(args, "files", []), getattr(args, "format", None))
    job.arguments = arguments
    job.needs_neighbours = getattr(module, "NEEDS_NEIGHBOURS", True)
    try:
        module.run(args, job)
        job.writer.close()
    except UsageError as error:
        parser.error(str(error))
    except InputError as error:
        job.fail(None, error)
    except MemoryError:
        job.fail(None, InputError("out of memory; take a part of the text with normalize --max-words"))
    except OSError as error:
        job.fail(None, InputError(f"{error.filename or 'stdout'}: {error.strerror}"))
    finally:
        job.close()
    return job.status
