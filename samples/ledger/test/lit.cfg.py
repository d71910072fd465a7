import lit.formats

config.name = "ledger"
config.suffixes = [".mlir"]
config.test_format = lit.formats.ShTest()
config.substitutions.append(("FileCheck", "filecheck"))
