"""C++: matching, types and edits."""

from codemods.cpp.facts import code_of, conditions_of
from codemods.cpp.patterns.pattern import Pattern, PatternMatch
from codemods.cpp.patterns.rewrite import Rewrite
from codemods.cpp.semantics.classes import Class, Member
from codemods.cpp.semantics.index import generated_class, is_class, upstream_functions
from codemods.cpp.semantics.macros import (
    invocations,
    is_in_project_macro,
    macro_around,
    substitute,
    words_from_macros,
    words_in,
)
from codemods.cpp.semantics.resolver import CASTS, Call, Resolver, call_parts, call_with_argument, resolver_of
from codemods.cpp.semantics.types import Type
from codemods.cpp.semantics.usage import Argument, MemberAccess, Usage, usage_of
from codemods.cpp.semantics.variables import (
    assigned_values,
    fresh_names,
    is_captured,
    local_at,
    may_write,
    usages,
    uses,
)
from codemods.cpp.semantics.visibility import (
    is_declared_by_project,
    is_declared_in,
    is_in_inner_namesake,
    is_project_method,
    is_visible,
    may_inherit_unseen,
    project_classes_declaring,
)
from codemods.cpp.sites.built_ops import Creation, Creations, StaticCall, StaticCalls
from codemods.cpp.sites.effects import is_pure, is_pure_at, may_have_effects
from codemods.cpp.sites.matchers import (
    METHOD_CALL,
    STATIC_CALL,
    Calls,
    Includes,
    InStrings,
    Match,
    Members,
    Signatures,
    Vocabulary,
    Words,
)
from codemods.cpp.sites.ownership import (
    foreign_includes,
    has_foreign_namespace_open,
    has_llvms_names_open,
    may_be_foreign_object,
    sees_llvm,
    starts_from_another_library,
)
from codemods.cpp.sites.upstream_names import (
    is_being_declared,
    is_imported,
    is_projects_own,
    is_template_parameter,
    may_come_from_elsewhere,
    may_mean,
    open_namespaces,
    spell,
    spell_cast,
    upstream_meanings,
    written_path,
)
from codemods.cpp.sites.usage import has_pack, is_macro_parameter, is_postfix, is_written, stands_alone
from codemods.cpp.text.code import Code, Span
from codemods.cpp.text.declarations import Declaration, initializer_after, type_at_start
from codemods.cpp.text.defines import Define, defines_ahead_of, defines_in
from codemods.cpp.text.editing import (
    append_member,
    insert,
    insert_before_statement,
    line_break,
    prepend_statement,
    remove_member,
    remove_statement,
    remove_token,
)
from codemods.cpp.text.expressions import parent_of
from codemods.cpp.text.include_edits import add_include, end_of_includes
from codemods.cpp.text.names import Name, occurrences, without_namespaces
from codemods.cpp.text.scopes import Kind, Scope, statement_end, statement_start, unbraced_statement_start
from codemods.cpp.text.signatures import Parameter, Signature, parameters_of, signature_at
from codemods.cpp.text.syntax import Node, parse_expression
from codemods.engine.rule import Rule
from codemods.preprocessor.conditions import Condition, Conditions, may_have_conditions
from codemods.preprocessor.includes import Include, include_graph, includes_in
from codemods.preprocessor.units import is_translation_unit

__all__ = [
    "CASTS",
    "METHOD_CALL",
    "STATIC_CALL",
    "Argument",
    "Call",
    "Calls",
    "Class",
    "Code",
    "Condition",
    "Conditions",
    "Creation",
    "Creations",
    "Declaration",
    "Define",
    "InStrings",
    "Include",
    "Includes",
    "Kind",
    "Match",
    "Member",
    "MemberAccess",
    "Members",
    "Name",
    "Node",
    "Parameter",
    "Pattern",
    "PatternMatch",
    "Resolver",
    "Rewrite",
    "Rule",
    "Scope",
    "Signature",
    "Signatures",
    "Span",
    "StaticCall",
    "StaticCalls",
    "Type",
    "Usage",
    "Vocabulary",
    "Words",
    "add_include",
    "append_member",
    "assigned_values",
    "call_parts",
    "call_with_argument",
    "code_of",
    "conditions_of",
    "defines_ahead_of",
    "defines_in",
    "end_of_includes",
    "foreign_includes",
    "fresh_names",
    "generated_class",
    "has_foreign_namespace_open",
    "has_llvms_names_open",
    "has_pack",
    "include_graph",
    "includes_in",
    "initializer_after",
    "insert",
    "insert_before_statement",
    "invocations",
    "is_being_declared",
    "is_captured",
    "is_class",
    "is_declared_by_project",
    "is_declared_in",
    "is_imported",
    "is_in_inner_namesake",
    "is_in_project_macro",
    "is_macro_parameter",
    "is_postfix",
    "is_project_method",
    "is_projects_own",
    "is_pure",
    "is_pure_at",
    "is_template_parameter",
    "is_translation_unit",
    "is_visible",
    "is_written",
    "line_break",
    "local_at",
    "macro_around",
    "may_be_foreign_object",
    "may_come_from_elsewhere",
    "may_have_conditions",
    "may_have_effects",
    "may_inherit_unseen",
    "may_mean",
    "may_write",
    "occurrences",
    "open_namespaces",
    "parameters_of",
    "parent_of",
    "parse_expression",
    "prepend_statement",
    "project_classes_declaring",
    "remove_member",
    "remove_statement",
    "remove_token",
    "resolver_of",
    "sees_llvm",
    "signature_at",
    "spell",
    "spell_cast",
    "stands_alone",
    "starts_from_another_library",
    "statement_end",
    "statement_start",
    "substitute",
    "type_at_start",
    "unbraced_statement_start",
    "upstream_functions",
    "upstream_meanings",
    "usage_of",
    "usages",
    "uses",
    "without_namespaces",
    "words_from_macros",
    "words_in",
    "written_path",
]
