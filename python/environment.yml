# What the Python module needs beside ../environment.yml: see docs/python.md.
name: pmsim
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python
  - pip
  - git
  - pybind11
  - scikit-build-core
  - numpy
  - gymnasium
  # For tools/check-wheel.
  - mypy
  - pandas
  - pytest
