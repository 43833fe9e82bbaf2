# The build tools. `npm start` and `npm test` install them into the user's cache.
channels:
  - conda-forge
dependencies:
  - binaryen=121
  - nasm=2.16.03
  - pip=26.2.1
  - pkg-config=0.29.2
  - python=3.13.16
  - rust=1.96.0
  - rust-src=1.96.0
  - rust-std-wasm32-unknown-unknown=1.96.0
  - pip:
      - ipykernel==7.4.0
      - ipython==9.19.1
      - jupyter-server==2.21.3
      - jupyterlite-core==0.8.8
      - jupyterlite-pyodide-kernel==0.8.8
      - maturin==1.17.3
      - mkdocs==1.6.1
      - mypy==2.5.0
      - nbconvert==7.18.0
      - networkx==3.7
      - numpy==2.6.0
      - pillow==13.0.0
      - pygments==2.21.1
      - pytest-xdist==3.9.0
      - pytest==9.2.0
      - ruff==0.17.8
      - sphinx==9.2.0
