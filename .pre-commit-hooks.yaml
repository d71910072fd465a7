- id: migrate
  name: migrate
  description: Keeps code on the MLIR release that migrate.toml or `args` names.
  entry: migrate
  language: python
  files: '([^/]\.(?i:c|c\+\+|cc|cpp|cxx|cuh?|h|h\+\+|hh|hpp|hxx|inc|inl|ipp|tpp|def|td|pdll|cmake|mlir|pyi?|cfg)(\.in)?|CMakeLists\.txt)$'
  require_serial: true
