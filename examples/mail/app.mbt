# The app that the tests in tests/ are about.
app web { serve: "app", timeout: 2s }
