import pytest

from codemods import Project, Source, cpp

ROLES = {
    "is_forward_declaration": ("template <class T> struct N;", "struct N *p;"),
    "is_using_declaration": ("using a::N;", "using A = N;"),
    "is_in_base_list": ("class A : public a::N {};", "class A { public: N n; };"),
    "is_first_member_initializer": ("A::A() : N(1) {}", "int a = N(1);"),
    "is_destructor_call": ("void f() { p->~N(); }", "int a = ~N();"),
    "is_in_enum": ("enum class E { A, N };", "int a[] = {A, N};"),
    "is_type_of_variable": ("void f() { N<4> s; }", "void f() { N *s; }"),
    "has_address_taken": ("auto p = &a::N;", "bool b = a && N;"),
    "is_whole_fragment": ("#define A N\n", "#define A N + 1\n"),
}


def source_of(text):
    return Source(Project([], target=22), "a.cpp", text)


def name_in(text):
    return cpp.occurrences(cpp.code_of(source_of(text)), "N")[0]


@pytest.mark.parametrize("role", ROLES)
def test_a_role_and_its_near_miss(role):
    assert [getattr(name_in(text), role) for text in ROLES[role]] == [True, False]


def test_parameters():
    signature = cpp.signature_at(name_in("void N(const A, [[maybe_unused]] a::B &b, C<D, E>c, F * /*f*/);"))
    assert [each[1:] for each in signature.parameters] == [
        ("const A", ""),
        ("a::B &", "b"),
        ("C<D, E>", "c"),
        ("F *", ""),
    ]


@pytest.mark.parametrize(
    ("text", "returned", "specifiers"),
    [
        ("static std::optional<Value> a::N() {}", "std::optional<Value>", []),
        ("struct A { Region *N() const /*final*/ override; };", "Region *", ["const", "override"]),
        ("struct A { auto N() const -> a::B<int> final { return {}; } };", "a::B<int>", ["const", "final"]),
    ],
)
def test_return_type_and_specifiers(text, returned, specifiers):
    signature = cpp.signature_at(name_in(text))
    assert signature.is_declaration
    assert (text[slice(*signature.return_type)], list(signature.specifiers)) == (returned, specifiers)


def test_a_call_is_no_declaration():
    assert not cpp.signature_at(name_in("int f() { return N(1); }")).is_declaration


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_only_the_defines_right_before_an_include_are_ahead_of_it(newline):
    text = '#define A\nint a;\n#define B // why\n\n#define C 1\n#include "a.inc"\n#include "b.inc"\n'
    includes = cpp.includes_in(source_of(text.replace("\n", newline)))
    assert [[define.name for define in cpp.defines_ahead_of(each)] for each in includes] == [["B", "C"], []]
