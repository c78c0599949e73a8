# For conda and Binder. A test keeps the packages in step with pyproject.toml.
name: never5
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - anywidget>=0.9.18
  - beautifulsoup4>=4.13.1
  - ipython>=8.20
  - ipywidgets>=8.1
  - jinja2>=3.1
  - joblib>=1.5
  - jupyterlab>=4.4
  - matplotlib-base>=3.10
  - nbformat>=5.10
  - numpy>=2.0
  - openpyxl>=3.1
  - pandas>=2.2.2
  - pillow>=10.0
  - platformdirs>=4.0
  - scikit-learn>=1.9.1,<1.10
  - scipy>=1.13
  - seaborn-base>=0.13.2
  - tqdm>=4.66
  - traitlets>=5.14
  - pip
  - pip:
      - -e .
