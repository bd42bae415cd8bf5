import click

from engine.corpus.starter import starter_corpus, starter_test_set
from engine.project.evaluating.evaluation import evaluate_project
from engine.project.project import Project
from workbench.cli._console import note, run, write_lines
from workbench.cli._training import train_aloud

EXAMPLES = slice(10, None, 50)


@click.command()
def command() -> None:
    """Train, translate and score on the starter corpus."""
    note("Training on the model-written starter corpus. A first run also compiles, once.")
    project, test = Project.create(starter_corpus()), starter_test_set()
    train_aloud(project, project.train(), verbose=False)
    evaluated = run(evaluate_project(project, test)).systems
    systems = {system.title: system for system in evaluated.values()}
    for line in range(len(test))[EXAMPLES]:
        rows = {"French": test.source[line], "Reference": test.target[line]}
        rows |= {title: system.lines[line] for title, system in systems.items()}
        write_lines(["", *(f"{label:<11}{text}" for label, text in rows.items())])
    write_lines(["", f"{len(test)} test sentences", f"{'':<11}precision  recall  F-score   BLEU"])
    for title, system in systems.items():
        precision, recall, f, bleu = (
            system.scores[m] for m in ("precision", "recall", "f", "bleu")
        )
        write_lines([f"{title:<11}{precision:9.3f}{recall:8.3f}{f:9.3f}{bleu:7.1f}"])
