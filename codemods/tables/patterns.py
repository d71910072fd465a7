"""Applies the `[[patterns]]` of the tables."""

from collections.abc import Iterator

from codemods import Finding, Fix, Project, Row, Source, cpp
from codemods.tables.selection import is_built_in, obstacle, rows_in


class TablePatterns:
    """A matcher that gives the fixes and findings of the run's patterns."""

    languages = cpp.Pattern.languages

    def matches(self, source: Source) -> Iterator[Fix | Finding]:
        project = source.project
        for row, pattern in project.derived(_patterns):
            for match in pattern.matches(source):
                if is_built_in(project, row) and not cpp.sees_llvm(source):
                    break
                if isinstance(match, Finding):
                    yield match
                else:
                    yield obstacle(row, project, match.start) or match.rewrite(row.call)


def _patterns(project: Project) -> list[tuple[Row, cpp.Pattern]]:
    rows = (row for listed in rows_in(project, "patterns").values() for row in listed)
    return [
        (row, cpp.Pattern(row.old, row.types) if row.advice else cpp.Rewrite(row.old, row.call, row.types).pattern)
        for row in rows
    ]
