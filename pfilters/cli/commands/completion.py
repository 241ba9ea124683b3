"""Print a script that completes commands and options.

Examples:
  pfilters completion bash > ~/.local/share/pfilters.bash    # source it in .bashrc
  pfilters completion zsh > ~/.local/share/pfilters.zsh      # source it after compinit
  pfilters completion fish > ~/.config/fish/conf.d/pfilters.fish
"""

import argparse

import shtab

from pfilters.cli import commands
from pfilters.cli.job import Job
from pfilters.cli.options.parser import build_parser

READS_FILES = False
WRITES_TABLE = False


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "fish"), metavar="SHELL", help="bash, zsh or fish")


def run(args: argparse.Namespace, job: Job) -> None:
    root = argparse.ArgumentParser("pfilters")
    subcommands = root.add_subparsers()
    parsers = [root]
    for name in commands.COMMANDS:
        parser = build_parser(name, commands.load(name))
        for action in parser._actions:
            if action.metavar in ("FILE", "TABLE") or action.dest == "letters":
                vars(action)["complete"] = shtab.FILE
        subcommands.add_parser(name, parents=[parser], add_help=False, help=commands.summary(name))
        if name not in commands.SUBCOMMANDS:
            parsers.append(parser)
    job.write("\n".join(shtab.complete(parser, args.shell) for parser in parsers))
