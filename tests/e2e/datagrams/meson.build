e2e_sources += files(
)
