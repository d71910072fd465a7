import pytest

from codemods.engine.catalogue import load_rule
from codemods.testing import check


def check_listing(before, after=None, **options):
    check(load_rule("renames"), before, after, path="CMakeLists.txt", origin=14, **options)


@pytest.mark.parametrize(
    "listing",
    [
        "target_link_libraries(t PRIVATE %s)",
        "target_link_libraries(t PRIVATE MLIRFuncDialect PUBLIC %s)",
        "add_mlir_library(t a.cpp DEPENDS MLIRFuncDialect LINK_LIBS PUBLIC %s)",
        "set(LIBS %s)",
        "set(all MLIRIR %s PARENT_SCOPE)",
        "list(APPEND LIBS %s)",
        "foreach(each IN ITEMS %s)",
    ],
)
def test_a_library_is_split_in_a_list(listing):
    check_listing(listing % "MLIRStandard", listing % "MLIRFuncDialect MLIRControlFlowDialect")


@pytest.mark.parametrize(
    "listing",
    [
        "if(TARGET %s)",
        "get_target_property(kind %s TYPE)",
        "target_link_libraries(%s INTERFACE MLIRSCFDialect)",
        "target_link_libraries(t debug %s)",
        "target_link_libraries(t $<LINK_ONLY:%s>)",
        'set(LIBS "MLIRIR;%s")',
        "set(one %s)",
        "own_function(%s MLIRSCFDialect)",
    ],
)
def test_elsewhere_it_is_only_renamed(listing):
    check_listing(listing % "MLIRSCF", listing % "MLIRSCFDialect")
    check_listing(listing % "MLIRStandard", findings=["`MLIRFuncDialect` and `MLIRControlFlowDialect`"])
    check_listing(listing % "MLIRLinalgToLLVM", findings=["is gone"])


def test_a_library_is_dropped_from_a_list():
    check_listing("target_link_libraries(t MLIRIR MLIRLinalgToLLVM)", "target_link_libraries(t MLIRIR)")


@pytest.mark.parametrize("listing", ["add_subdirectory(MLIRQuant)", "f(Own::MLIRSCF a/MLIRSCF MLIRSCF.cpp ${MLIRSCF})"])
def test_a_namesake_stays(listing):
    check_listing(listing)


@pytest.mark.parametrize(
    ("condition", "first", "second"),
    [
        ("LLVM_VERSION_MAJOR LESS 15", "", "Dialect"),
        ('NOT "${LLVM_PACKAGE_VERSION}" VERSION_LESS 15.0', "Dialect", ""),
        ("A OR B", "Dialect", "Dialect"),
    ],
)
def test_a_branch_for_another_release_stays(condition, first, second):
    listing = f"if({condition})\n  if(B)\n  endif()\n  f(MLIRSCF%s)\nelse()\n  f(MLIRSCF%s)\nendif()\nf(MLIRSCF%s)"
    check_listing(listing % ("", "", ""), listing % (first, second, "Dialect"))


@pytest.mark.parametrize(
    ("listing", "sites"),
    [
        ("if(NOT TARGET MLIRGPUOps)\nendif()", 1),
        ("if(TARGET MLIRGPUOps)\nset(L MLIRGPUOps)\nelse()\nset(L MLIRGPUDialect)\nendif()", 2),
    ],
)
def test_a_library_that_tells_releases_apart_stays(listing, sites):
    check(load_rule("renames"), listing, path="CMakeLists.txt", findings=["tell releases apart"] * sites)
