import click

from workbench.cli.rules.editing import SWITCHES, list_rules, set_rules, show
from workbench.cli.rules.trying import preview, test

command = click.Group(
    commands=[list_rules, show, set_rules, *SWITCHES, preview, test],
    help="List, set, switch and test the rewriting rules.",
)
