"""Films inside other people's pages: Sphinx, MkDocs and notebooks. Each host is imported only by its own module."""
