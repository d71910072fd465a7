from codemods.cli.main import command

command()
