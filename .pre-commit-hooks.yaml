- id: migrate
  name: migrate
  description: Keeps code on the MLIR release that migrate.toml or `args` names.
  entry: migrate
  language: python
  files: '(\.(c\+\+|cc|cpp|cxx|cuh?|h|hh|hpp|hxx|inc|inl|def|td|pdll|cmake|mlir|py)|CMakeLists\.txt)$'
  require_serial: true
