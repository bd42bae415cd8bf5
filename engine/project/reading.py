"""Reading further files for a project, whose languages tell their sides apart."""

from dataclasses import replace

from engine.corpus.options import DEFAULTS, ReadOptions
from engine.project.project import Project


def reading_for(project: Project | None, options: ReadOptions = DEFAULTS) -> ReadOptions:
    """Options that read a file the same way round as the project, unless they say otherwise."""
    if options.swap or not project or not project.has("corpus"):
        return options
    sides = project["corpus"]
    return replace(
        options,
        source_language=options.source_language or sides.source.language or None,
        target_language=options.target_language or sides.target.language or None,
    )
