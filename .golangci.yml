version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, nolintlint, unconvert, usetesting]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
