import click

from workbench.cli.g2p.training import train
from workbench.cli.g2p.using import apply, score

command = click.Group(
    commands=[train, apply, score],
    help="Learn how words are pronounced.\n\nA lexicon has lines of word<TAB>p h o n e s.",
)
