from pfilters.cli.commands import main

main()
