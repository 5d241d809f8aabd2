from nordwand.cli import run

run()
